#pragma once

#include <vector>

#include "layout/math/running_text.h"

namespace bifolio::layout {

enum class Membership : std::uint8_t {
  prose,
  possible,  // It is part of a formula if it hangs together with one.
  enclosed,  // It goes with the atom before it, since both are within one pair of brackets.
};

// For each atom.
std::vector<Membership> find_membership(const RunningText& text);

}  // namespace bifolio::layout
