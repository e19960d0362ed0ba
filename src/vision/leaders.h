// Rows of dots, such as lead from an entry to its page number. The recogniser loses its place among them, and
// reads the last one as a decimal point. So they are rubbed out before it looks, and put back afterwards.
#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/page_content.h"
#include "vision/transcriber.h"

namespace bifolio::vision {

using Leader = std::vector<cv::Rect>;  // Its dots, from left to right.

// Looks only if a first reading of the BGR picture shows signs of them.
std::vector<Leader> find_leaders(const cv::Mat& picture, const Transcript& transcript);

cv::Mat without_leaders(const cv::Mat& picture, std::span<const Leader> leaders);

// Adds a run of dots after each line that one of the leaders starts from.
void add_leaders(std::span<const Leader> leaders, PageContent& page);

}  // namespace bifolio::vision
