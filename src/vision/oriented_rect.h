#pragma once

#include <opencv2/core/mat.hpp>

#include "model/geometry.h"

namespace bifolio::vision {

// A turn about the origin, clockwise on the page.
Transform rotation(float degrees);

// The number of clockwise quarter turns, from 0 to 3, that is nearest to an angle.
int quarter_turns(float degrees);

// The rectangle around one line of text, which may lie at any angle in a picture. Unlike cv::RotatedRect, it
// knows which way the text runs.
struct OrientedRect {
  Point center;
  int length = 0, height = 0;  // Along the text and across it, in pixels.
  float angle = 0;             // Of the text's direction: 0 is rightward, 90 downward.

  float elongation() const { return static_cast<float>(length) / height; }
  // From the pixels of `crop` to those of the picture.
  Transform to_picture() const;
  Quad quad() const;
  // The same rectangle, with the text taken to run that many quarter turns further clockwise.
  OrientedRect turned(int quarters) const;
};

// The line, straightened.
cv::Mat crop(const cv::Mat& picture, const OrientedRect& rect);

// What `to_picture` maps into `picture`, as a picture of that size. Edge pixels continue outward.
cv::Mat resample(const cv::Mat& picture, const Transform& to_picture, cv::Size size, int interpolation);

}  // namespace bifolio::vision
