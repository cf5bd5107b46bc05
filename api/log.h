// Messages for the operator, on standard error.
#pragma once

// Always one line: a control character in the text becomes "?".
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);
