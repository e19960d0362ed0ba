#pragma once

#include <cstddef>
#include <functional>

namespace bifolio::engine {

// Calls `work` for 0 to count - 1, started in order, on at most `threads` threads of which the caller's is
// one. The first exception stops further calls and is rethrown.
void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

}  // namespace bifolio::engine
