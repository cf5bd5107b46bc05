// What others take only to parse a request and to write a reply. Each gives seconds of CPU.
#pragma once

// With malloc, as it comes.
double jansson_seconds(const char *request, const char *reply);

// The mean of many rounds, once its compiler has warmed up.
double node_seconds(const char *request, const char *reply);
