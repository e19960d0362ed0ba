#include "layout/rules.h"

#include <algorithm>

namespace bifolio::layout {

void Trace::add_reason(Block& block, std::string_view rule) {
  if (!rule.empty() && !std::ranges::contains(block.why, rule)) block.why.emplace_back(rule);
}

void Trace::add_rejection(const Box& box, std::string_view rule) const {
  constexpr std::size_t kMostRejections = 1000;  // More could not be told apart on a page.
  const std::string_view candidate = rule.substr(0, rule.find('.')).substr(rule.find('_') + 1);
  Rejection rejection{std::string(candidate), std::string(rule), to_page_(box)};
  if (rejected_->size() < kMostRejections && !std::ranges::contains(*rejected_, rejection))
    rejected_->push_back(std::move(rejection));
}

}  // namespace bifolio::layout
