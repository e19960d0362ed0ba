// The numbers of equations, such as "(3)" and "(A.2b)".
#pragma once

#include <string>
#include <vector>

#include "layout/claim.h"

namespace bifolio::layout {

bool is_equation_number(const PageContent& page, RunIds runs);

// Removes the number from either end of a formula's runs and returns it.
std::string take_equation_number(const PageContent& page, std::vector<int>& runs);

}  // namespace bifolio::layout
