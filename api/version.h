#pragma once

#define PROWL_VERSION "0.6.0"
