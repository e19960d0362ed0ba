#include "vision/reader.h"

#include <future>

#include <opencv2/core/utility.hpp>

#include "model/ocr_models.h"
#include "vision/compose.h"
#include "vision/detector.h"
#include "vision/tables/ruling.h"
#include "vision/transcriber.h"

namespace bifolio::vision {
namespace {

// This recogniser reads type at four fifths of its width as well as at the whole, and keeps more spaces.
constexpr float kSqueeze = 0.8F;
float squeeze_for(const std::string& recognizer) { return recognizer == "PP-OCRv6_small_rec" ? kSqueeze : 1; }

}  // namespace

Reader::Reader(OcrSettings settings, ModelLocator locate) : models_(std::move(settings), std::move(locate)) {
  cv::setNumThreads(0);  // The cores are shared out here; OpenCV's own threads would only spin.
}

PageContent Reader::read(const cv::Mat& stamped, const OcrOptions& options, const std::stop_token& stop) {
  const OcrSettings& settings = models_.settings();
  const OcrModels names = ocr_models(settings, options);
  // On the first page, the recogniser loads while the lines are being found.
  const auto loading = std::async(std::launch::async, [&] { models_.recognizer(names.recognizer); });
  const std::vector<Seal> seals = find_seals(stamped);
  const cv::Mat picture = without_seals(stamped, seals);
  const std::vector<Strip> strips =
      detect_lines(picture, models_.network(names.detector), models_.cores(), settings.max_image_side, stop);
  const Recognition recognition{names.recognizer, squeeze_for(names.recognizer), names.scripts};
  PageContent page = compose_page(picture.size(), transcribe(picture, strips, recognition, models_, stop));
  const cv::Mat straight = upright(picture, page);
  regions_.add_regions(straight, options.model == ModelSize::server || settings.full_layout, page, stop);
  regions_.add_seals(stamped, seals, names.recognizer, page);
  add_ruling(straight, page);
  return page;
}

}  // namespace bifolio::vision
