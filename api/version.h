#pragma once

#define PROWL_VERSION "0.10.0"
