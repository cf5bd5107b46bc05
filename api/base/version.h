#pragma once

#define PROWL_VERSION "0.12.0"
