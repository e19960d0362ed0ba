// Finds what on a page is not running text: pictures, charts, formulas and seals.
#pragma once

#include <span>
#include <stop_token>

#include "model/page_content.h"
#include "vision/lazy_map.h"
#include "vision/models.h"
#include "vision/regions/seal_finder.h"

namespace bifolio::vision {

// Any number of threads may share it. A model that cannot be had costs a notice, never the page.
class RegionFinder {
 public:
  explicit RegionFinder(Models& models) : models_(models) {}

  // `upright` is in the frame of the page's runs. With `full`, the layout and formula models are asked.
  void add_regions(const cv::Mat& upright, bool full, PageContent& page, const std::stop_token& stop);

  // `picture` is the one that `seals` were found in.
  void add_seals(const cv::Mat& picture, std::span<const Seal> seals, const std::string& recognizer,
                 PageContent& page);

 private:
  void read_formulas(const cv::Mat& upright, PageContent& page, const std::stop_token& stop);

  Models& models_;
  LazyMap<std::vector<std::string>> vocabularies_;
};

}  // namespace bifolio::vision
