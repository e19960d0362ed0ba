#pragma once

#include <cstddef>

namespace bifolio::engine {

// A worker's first act. From here on it ends when its parent does, holds no descriptor but its own, leaves
// no core file, and on Linux cannot open a network connection.
void confine();

// Where the system refuses the filter, workers run without it.
bool can_forbid_network();

// Allocations past the limit fail, which costs one page and not the machine.
void cap_memory(std::size_t bytes);

}  // namespace bifolio::engine
