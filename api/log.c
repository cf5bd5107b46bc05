#include "api/log.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

char *log_one_line(char *text) {
    for (char *letter = text; *letter; letter++)
        if (iscntrl((unsigned char)*letter))
            *letter = '?';
    return text;
}

void log_line(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "prowl: %s\n", log_one_line(line));
}
