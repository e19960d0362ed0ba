// Between OpenCV's pictures and the page's geometry.
#pragma once

#include <opencv2/imgproc.hpp>

#include "model/geometry.h"

namespace bifolio::vision {

inline cv::Mat grey_of(const cv::Mat& bgr) {
  cv::Mat grey;
  cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
  return grey;
}

inline Box box_of(const cv::Rect& rect) { return Box(rect.x, rect.y, rect.br().x, rect.br().y); }

// Those of the picture that the box mostly covers.
inline cv::Rect pixels_of(const Box& box, const cv::Mat& picture) {
  const Box inside = intersect(box, Box(0, 0, picture.cols, picture.rows));
  if (inside.empty()) return {};
  return {cv::Point(cvRound(inside.left), cvRound(inside.top)),
          cv::Point(cvRound(inside.right), cvRound(inside.bottom))};
}

}  // namespace bifolio::vision
