// A reply as JSON.
#pragma once

#include "api/wire/snapshot_json.h"
#include "service/reply.h"

Bytes reply_to_json(Work *work, const JsonSnapshot *request, const Reply *reply);
