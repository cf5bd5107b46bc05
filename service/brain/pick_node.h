// The instant `pick`.
#pragma once

#include "service/model/node.h"

// The node's parameters, in the order of its row.
enum { PICK_AS, PICK_AMONG, PICK_AROUND, PICK_WITHIN, PICK_WHERE, PICK_SCORE, PICK_EXCLUSIVE };

Status pick_node_run(const ActionContext *context);
