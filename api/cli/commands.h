// The commands that do one job and exit.
#pragma once

#include "api/cli/console.h"

// Returns the exit code.
int commands_run(const Options *options);

// Each in a file of its name.
void command_check(Console *console);
void command_export(Console *console);
void command_health(Console *console);
void command_import(Console *console);
void command_purge(Console *console);
void command_simulate(Console *console);
