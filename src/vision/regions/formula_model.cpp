#include "vision/regions/formula_model.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>
#include <yaml-cpp/yaml.h>

#include "model/unicode.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr int kSide = 384;
constexpr int kInk = 200;  // Once the contrast is stretched.
constexpr Normalization kGrey{{0.7931f}, {0.1738f}};
constexpr int kEnd = 2, kFirstText = 4;  // The tokens before are start, padding, end and unknown.
constexpr std::size_t kMostTokens = 1 << 20;

// A byte-level vocabulary writes the bytes that do not print as the characters from U+0100, in order.
std::string bytes_of(std::string_view token) {
  std::string bytes;
  for (const char32_t c : to_utf32(token)) {
    const int nth = static_cast<int>(c) - 0x100;
    bytes += static_cast<char>(nth < 0 ? c : nth <= ' ' ? nth : nth <= 0x42 ? nth + 0x5E : 0xAD);
  }
  return bytes;
}

// The ink, as large as fits, in the middle of a black square.
cv::Mat framed(const cv::Mat& picture) {
  const cv::Mat grey = grey_of(picture);
  cv::Mat stretched;
  cv::normalize(grey, stretched, 0, 255, cv::NORM_MINMAX);
  const cv::Rect ink = cv::boundingRect(stretched < kInk);
  if (ink.empty() || !cv::hasNonZero(stretched)) return {};
  const double scale = static_cast<double>(kSide) / std::max(ink.width, ink.height);
  const cv::Size size(std::max(1, cvRound(ink.width * scale)), std::max(1, cvRound(ink.height * scale)));
  cv::Mat square = cv::Mat::zeros(kSide, kSide, CV_8U);
  cv::resize(grey(ink), square({{(kSide - size.width) / 2, (kSide - size.height) / 2}, size}), size, 0, 0,
             scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
  return square;
}

}  // namespace

std::vector<std::string> load_vocabulary(const std::filesystem::path& configuration) {
  std::vector<std::string> vocabulary;
  try {
    const YAML::Node tokenizer =
        YAML::LoadFile(configuration)["PostProcess"]["character_dict"]["fast_tokenizer_file"];
    const auto add = [&](std::size_t number, std::string bytes) {
      if (number >= kMostTokens) fail_as_damaged(configuration, "its vocabulary is too large");
      vocabulary.resize(std::max(vocabulary.size(), number + 1));
      vocabulary[number] = std::move(bytes);
    };
    for (const auto& entry : tokenizer["model"]["vocab"])
      add(entry.second.as<std::size_t>(), bytes_of(entry.first.as<std::string>()));
    for (const auto& token : tokenizer["added_tokens"])
      add(token["id"].as<std::size_t>(),
          token["special"].as<bool>(false) ? "" : token["content"].as<std::string>());
  } catch (const YAML::Exception& error) {
    fail_as_damaged(configuration, error.what());
  }
  if (vocabulary.empty()) fail_as_damaged(configuration, "it holds no vocabulary");
  return vocabulary;
}

std::string read_formula(const cv::Mat& picture, Network& network,
                         const std::vector<std::string>& vocabulary) {
  const cv::Mat square = framed(picture);
  if (square.empty()) return {};
  const std::vector<Tensor> outputs = network.run(to_tensor(square, kGrey));
  std::string tex;
  for (const float token : outputs.at(0).values) {
    if (token == kEnd) break;
    if (token >= kFirstText && token < vocabulary.size()) tex += vocabulary[static_cast<std::size_t>(token)];
  }
  return std::string(trimmed(valid_utf8(tex)));
}

}  // namespace bifolio::vision
