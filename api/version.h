#pragma once

#define PROWL_VERSION "0.9.0"
