// Names one symbol from its shape and its surroundings. scripts/symbols/train.py makes the network.
#pragma once

#include <functional>
#include <stop_token>

#include "vision/models.h"
#include "vision/symbols/blots.h"

namespace bifolio::vision {

constexpr char32_t kSpeck = U'░';

struct Alternative {
  char32_t character = 0;
  float odds = 0;
};

struct Symbol {
  Blot blot;
  char32_t character = 0;
  float probability = 0;  // That the blot is this symbol, in any style, and neither more nor less.
  int level = 0;          // 1 for a script, and 2 for a script of that.
  float baseline = 0;
  std::vector<Alternative> alternatives;  // The likeliest few, with `character`.
};

class SymbolClassifier {
 public:
  // What the line recogniser read about there, which makes those characters likelier.
  using Hints = std::function<std::u32string(const cv::Rect&)>;

  SymbolClassifier(const cv::Mat& ink, Hints hints, Models& models, std::stop_token stop);

  std::vector<Symbol> classify(std::vector<Blot> blots) const;

 private:
  void classify_batch(std::span<Symbol> symbols) const;

  cv::Mat surroundings_;
  Hints hints_;
  Network& network_;
  ThreadPool& pool_;
  std::stop_token stop_;
};

}  // namespace bifolio::vision
