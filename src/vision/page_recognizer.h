#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "model/notice.h"
#include "model/ocr_models.h"
#include "vision/models.h"
#include "vision/text_line.h"
#include "vision/text_map.h"

namespace bifolio::vision {

struct RecognizedLines {
  std::vector<TextLine> lines;  // Only those that could be read.
  int turns = 0;                // The clockwise quarter turns by which the page lies away from upright.
  std::vector<Notice> notices;
};

// Reads the lines of a picture, finding out which way up they are and in what script.
RecognizedLines recognize_lines(const cv::Mat& picture, std::span<const FoundLine> found,
                                const OcrModels& names, Models& models, const std::stop_token& stop);

}  // namespace bifolio::vision
