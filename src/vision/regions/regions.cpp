#include "vision/regions/regions.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "vision/compose.h"
#include "vision/pixels.h"
#include "vision/regions/formula_model.h"
#include "vision/regions/fractions.h"
#include "vision/regions/layout_model.h"
#include "vision/regions/pictures.h"
#include "vision/regions/seal_reader.h"

namespace bifolio::vision {
namespace {

const std::string kSealDetector = "seal_PP-OCRv4_det";
const std::string kLayoutModel = "PP-DocLayoutV3";
const std::string kFormulaModel = "PP-FormulaNet_plus-M";

constexpr float kSureOfSeal = 0.8f;

void add_notice(PageContent& page, Notice notice) {
  if (!std::ranges::contains(page.notices, notice)) page.notices.push_back(std::move(notice));
}

// Whether `work` had its models. If not, the page is told what it lacks.
bool attempt(PageContent& page, Notice::Kind kind, std::string_view loss, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unavailable) throw;
    add_notice(page, {kind, fmt::format("{}: {}", loss, error.what())});
    return false;
  }
}

}  // namespace

void RegionFinder::add_regions(const cv::Mat& upright, bool full, PageContent& page,
                               const std::stop_token& stop) {
  const float em = usual_size(page);
  const auto ask_model = [&] {
    page.regions = detect_layout(upright, models_.network(kLayoutModel, {.exact = true, .all_cores = true}));
    // Seals are found by their ink, and have been lifted from this picture. One that is left is a figure.
    for (Region& region : page.regions)
      if (region.kind == Region::Kind::seal) region.kind = Region::Kind::figure;
  };
  if (!full ||
      !attempt(page, Notice::Kind::info, "The page was laid out without the layout model", ask_model))
    page.regions = find_pictures(upright, page, em);
  join_fractions(upright, em, page);
  if (full && std::ranges::contains(page.regions, Region::Kind::formula, &Region::kind))
    attempt(page, Notice::Kind::info, "Formulas were read as plain symbols, not as TeX",
            [&] { read_formulas(upright, page, stop); });
}

void RegionFinder::read_formulas(const cv::Mat& upright, PageContent& page, const std::stop_token& stop) {
  Network& network = models_.network(kFormulaModel, {.exact = true, .has_loops = true});
  const auto& vocabulary =
      vocabularies_.get(kFormulaModel, [&] { return load_vocabulary(models_.configuration(kFormulaModel)); });
  const auto read = [&](std::size_t i) {
    Region& region = page.regions[i];
    const cv::Rect area = pixels_of(region.box, upright);
    if (region.kind == Region::Kind::formula && !area.empty())
      region.text = read_formula(upright(area), network, vocabulary);
  };
  models_.pool().for_each(page.regions.size(), read, stop);
}

void RegionFinder::add_seals(const cv::Mat& picture, std::span<const Seal> seals,
                             const std::string& recognizer, PageContent& page) {
  for (const Seal& seal : seals) {
    const cv::Size2f half = seal.ring.size / 2.0f;
    const float turn = seal.ring.angle * CV_PI / 180, cos = std::cos(turn), sin = std::sin(turn);
    const Point centre{seal.ring.center.x, seal.ring.center.y};
    const Box box = Box{centre.x, centre.y, centre.x, centre.y}.grown(
        std::hypot(half.width * cos, half.height * sin), std::hypot(half.width * sin, half.height * cos));
    Region& region = page.regions.emplace_back(Region::Kind::seal, page.to_page.inverse()(box));
    attempt(page, Notice::Kind::unread, "The words of a seal were not read", [&] {
      SealText read = read_seal(picture, seal, models_.network(kSealDetector, {.all_cores = true}),
                                models_.recognizer(recognizer));
      region.text = std::move(read.text);
      region.confidence = read.confidence;
      if (read.confidence < kSureOfSeal)
        add_notice(
            page, {Notice::Kind::doubtful, "Part of a seal was hard to read. Look at the page to check it."});
    });
  }
}

}  // namespace bifolio::vision
