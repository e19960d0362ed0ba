// Round and oval seals, found by their ring of coloured ink.
#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>
#include <opencv2/core/types.hpp>

namespace bifolio::vision {

struct Seal {
  cv::RotatedRect ring;
  int channel = 2;  // Of a BGR picture: the one in which its ink is lightest, so 2 for red and 0 for blue.
};

std::vector<Seal> find_seals(const cv::Mat& picture);

// The picture as it was before it was stamped. It shares the pixels of `picture` when there is no seal.
cv::Mat without_seals(const cv::Mat& picture, std::span<const Seal> seals);

// How much of the seal's ink each pixel of a BGR picture holds. Black print holds none.
cv::Mat ink_of(const cv::Mat& picture, int channel);

}  // namespace bifolio::vision
