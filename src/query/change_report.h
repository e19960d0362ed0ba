#pragma once

#include <string>
#include <vector>

#include "query/compare.h"

namespace bifolio::query {

// "3 changed, 1 moved"; empty when there are no changes.
std::string tally(std::span<const Change> changes);

struct ReportLine {
  std::string heading;  // To be written above it, when the line before has another or is in another reply.
  std::string text;
};

// A summary by section, then each change, as Markdown. A text of more than `text_bytes` is cut short, with an
// ellipsis, so that any line fits a reply.
std::vector<ReportLine> change_report(std::span<const Change> changes, std::size_t text_bytes);

std::string write(std::span<const ReportLine> lines);

}  // namespace bifolio::query
