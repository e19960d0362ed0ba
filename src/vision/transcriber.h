#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/notice.h"
#include "vision/models.h"
#include "vision/text_line.h"

namespace bifolio::vision {

// Which recognisers read a page, by catalogue name.
struct Recognition {
  std::string recognizer;
  float squeeze = 1;                 // For the first look at each line; see `Recognizer::read`.
  std::vector<std::string> scripts;  // To try on lines that `recognizer` cannot read.
};

struct Transcript {
  std::vector<TextLine> lines;  // Only those that could be read.
  int turns = 0;                // The clockwise quarter turns by which the page lies away from upright.
  std::vector<Notice> notices;
};

// Reads the strips of a picture, finding out which way up they are and in what script.
Transcript transcribe(const cv::Mat& picture, std::span<const Strip> strips, const Recognition& recognition,
                      Models& models, const std::stop_token& stop);

}  // namespace bifolio::vision
