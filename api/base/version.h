#pragma once

#define PROWL_VERSION "0.14.0"
