#pragma once

#include "layout/math/atom.h"

namespace bifolio::layout {

// Replaces each accent, and what it stands over, with a compound atom.
void attach_accents(Atoms& atoms);

}  // namespace bifolio::layout
