#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "vision/network.h"
#include "vision/recognition.h"
#include "vision/thread_pool.h"

namespace bifolio::vision {

// Reads pictures of single lines with a PP-OCR recognition network.
class Recognizer {
 public:
  // `in_batches` suits a GPU: lines of one width then go through the network together.
  Recognizer(std::string name, Network& network, std::vector<std::string> alphabet, ThreadPool& pool,
             bool in_batches);

  // Each line is 8-bit BGR of any size, upright, with a little margin. The network sees it `stretch` times
  // as wide as usual, which takes that much longer and keeps crowded characters apart.
  std::vector<Recognition> read(std::span<const cv::Mat> lines, float stretch = 1,
                                const std::stop_token& stop = {}) const;

  bool knows_greek() const { return knows_greek_; }

 private:
  struct Piece;
  static void share_widths(std::span<Piece* const> order);
  void read_batch(std::span<Piece* const> batch) const;

  std::string name_;
  Network& network_;
  std::vector<std::string> alphabet_;
  ThreadPool& pool_;
  bool in_batches_;
  float squeeze_;
  bool knows_greek_;
};

}  // namespace bifolio::vision
