// Messages for the operator, on standard error.
#pragma once

// Always one line: a control character in the text becomes "?".
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);

// Does that to the text, in place.
char *log_one_line(char *text);
