#pragma once

#define PROWL_VERSION "0.13.0"
