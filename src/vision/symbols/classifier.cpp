#include "vision/symbols/classifier.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include <opencv2/imgproc.hpp>

#include "model/tex.h"

namespace bifolio::vision {
namespace {

// The first stands for a part of a symbol, or for parts of several.
constexpr std::u32string_view kAlphabet =
#include "vision/symbols/alphabet.inc"
    ;

constexpr unsigned char kNetwork[] = {
#embed "classifier.onnx"
};

// As in scripts/symbols/samples.py.
constexpr int kSide = 32, kShrink = 4, kLevels = 3;
constexpr float kMostEnlargement = 1.5F;

constexpr std::size_t kBatch = 32;
constexpr float kHintedOdds = 5, kLeastOdds = 0.02F;

void draw_fitted(const cv::Mat& mask, const cv::Mat& picture) {
  const float scale = std::min((kSide - 2.F) / std::max(mask.rows, mask.cols), kMostEnlargement);
  const cv::Size size(std::max(1, cvRound(mask.cols * scale)), std::max(1, cvRound(mask.rows * scale)));
  cv::resize(mask, picture({{(kSide - size.width) / 2, (kSide - size.height) / 2}, size}), size, 0, 0,
             cv::INTER_AREA);
}

void name(Symbol& symbol, std::span<const float> logits, std::u32string_view hints) {
  static const std::u32string kPlain(std::from_range, kAlphabet | std::views::transform([](char32_t c) {
                                                        return c == U'−' ? U'-' : tex::plain_letter(c).c;
                                                      }));
  const float top = std::ranges::max(logits);
  std::vector<float> odds(std::from_range,
                          logits | std::views::transform([&](float logit) { return std::exp(logit - top); }));
  const float is_one = 1 - odds[0] / std::reduce(odds.begin(), odds.end());
  odds[0] = std::numeric_limits<float>::min();
  for (auto [own, plain] : std::views::zip(odds, kPlain)) own *= hints.contains(plain) ? kHintedOdds : 1;
  const std::size_t best = std::max_element(odds.begin() + 1, odds.end()) - odds.begin();
  float in_any_style = 0;
  for (const auto [own, plain] : std::views::zip(odds, kPlain))
    in_any_style += plain == kPlain[best] ? own : 0;
  for (const auto [own, character] : std::views::zip(odds, kAlphabet) | std::views::drop(1))
    if (own > kLeastOdds * odds[best]) symbol.alternatives.push_back({character, own});
  symbol.character = kAlphabet[best];
  symbol.probability = is_one * in_any_style / std::reduce(odds.begin(), odds.end());
}

}  // namespace

SymbolClassifier::SymbolClassifier(const cv::Mat& ink, Hints hints, Models& models, std::stop_token stop)
    : hints_(std::move(hints)),
      network_(models.built_in("symbols", kNetwork)),
      pool_(models.pool()),
      stop_(std::move(stop)) {
  cv::resize(ink, surroundings_, {}, 1. / kShrink, 1. / kShrink, cv::INTER_AREA);
  cv::copyMakeBorder(surroundings_, surroundings_, kSide / 2, kSide / 2 + 1, kSide / 2, kSide / 2 + 1,
                     cv::BORDER_CONSTANT);
}

std::vector<Symbol> SymbolClassifier::classify(std::vector<Blot> blots) const {
  std::vector<Symbol> symbols;
  symbols.reserve(blots.size());
  for (Blot& blot : blots) symbols.push_back({std::move(blot)});
  const auto batches = std::views::chunk(symbols, kBatch);
  pool_.for_each(batches.size(), [&](std::size_t i) { classify_batch(batches[i]); }, stop_);
  return symbols;
}

// A batch is always full, since the runtime prepares anew for each size.
void SymbolClassifier::classify_batch(std::span<Symbol> symbols) const {
  cv::Mat pictures = cv::Mat::zeros(kBatch * 2 * kSide, kSide, CV_8U);
  std::array<Tensor, 2> inputs{Tensor{}, Tensor{{kBatch, 2}, std::vector<float>(kBatch * 2)}};
  for (const auto& [i, symbol] : std::views::enumerate(symbols)) {
    const cv::Rect& rect = symbol.blot.rect;
    const auto picture = [&](int channel) {
      return pictures(cv::Rect(0, (2 * i + channel) * kSide, kSide, kSide));
    };
    draw_fitted(symbol.blot.mask, picture(0));
    surroundings_(
        cv::Rect((rect.x + rect.width / 2) / kShrink, (rect.y + rect.height / 2) / kShrink, kSide, kSide))
        .copyTo(picture(1));
    inputs[1].values[2 * i] = std::log(rect.width / kSymbolEm);
    inputs[1].values[2 * i + 1] = std::log(rect.height / kSymbolEm);
  }
  inputs[0] = {{kBatch, 2, kSide, kSide}, to_tensor(pictures, {}).values};
  network_.visit(inputs, [&](std::span<const TensorView> outputs) {
    for (const auto& [i, symbol] : std::views::enumerate(symbols)) {
      const auto output = [&](int which, std::size_t size) {
        return outputs[which].values.subspan(i * size, size);
      };
      name(symbol, output(0, kAlphabet.size()), hints_(symbol.blot.rect));
      const std::span levels = output(1, kLevels), place = output(2, 2);
      symbol.level = std::ranges::max_element(levels) - levels.begin();
      symbol.baseline = symbol.blot.rect.br().y + place[0] * kSymbolEm;
    }
  });
}

}  // namespace bifolio::vision
