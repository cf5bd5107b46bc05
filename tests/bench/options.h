// What the command line tells a benchmark.
#pragma once

typedef struct {
    const char *binary; // the service
    const char *data;   // the folder that has movingai/ and levels/
    char **maps;        // names of maps or of their groups; with none, every map is measured
    int map_count;
} BenchOptions;
