// The ink of a page, at the one scale that the classifier knows, in pieces that may be symbols.
#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace bifolio::vision {

constexpr float kSymbolEm = 40;  // Pixels.

struct Blot {
  cv::Rect rect;
  cv::Mat mask;  // Of that size; 255 on its own ink.
};

// 255 on ink, however unevenly the paper is lit.
cv::Mat ink_of_page(const cv::Mat& grey);

// Each holds ink that hangs together.
std::vector<Blot> blots_of(const cv::Mat& ink);

// Takes out the level strokes that are longer than any symbol's, with which a fraction's terms may have run
// together.
std::vector<cv::Rect> take_long_bars(cv::Mat& ink);

// The part of a radical that lies level at its top right; empty if it has none.
cv::Rect bar_of_radical(const Blot& radical);

Blot joined(std::span<const Blot* const> parts);

// One way to divide a blot: across the direction `along`, at places that include its two ends.
struct Cuts {
  cv::Point2f along;
  std::vector<float> places;
};

// Upright, slanted and level cuts, where the ink is thinnest.
std::vector<Cuts> likely_cuts(const Blot& blot);

// What lies between two of those places. Its rectangle is empty if that is nothing.
Blot slice(const Blot& blot, cv::Point2f along, float begin, float end);

}  // namespace bifolio::vision
