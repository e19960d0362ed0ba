// The adapter for PP-FormulaNet.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "vision/network.h"

namespace bifolio::vision {

// The bytes of each token of the model, by its number, from its inference.yml.
std::vector<std::string> load_vocabulary(const std::filesystem::path& configuration);

// The TeX for a BGR picture of one formula; empty when the picture is blank.
std::string read_formula(const cv::Mat& picture, Network& network,
                         const std::vector<std::string>& vocabulary);

}  // namespace bifolio::vision
