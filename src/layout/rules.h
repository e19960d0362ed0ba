// Layout decides by tables of small named rules, of which the first that applies has its way. A name such as
// "not_table.list" gives the verdict and then the reason. It is what `--explain` shows, and what to search
// the source for.
#pragma once

#include <string_view>
#include <vector>

#include "model/document.h"

namespace bifolio::layout {

template <class Case, class Verdict = bool>
struct Rule {
  std::string_view name;
  Verdict verdict;
  bool (*applies)(const Case&);
};

// The test of a table's last rule, where it must come to a verdict.
inline constexpr auto otherwise = [](const auto&) { return true; };

// The first rule that applies, or null.
template <class Case, class Verdict, std::size_t N>
const Rule<Case, Verdict>* decide(const Rule<Case, Verdict> (&rules)[N], const Case& it) {
  for (const Rule<Case, Verdict>& rule : rules)
    if (rule.applies(it)) return &rule;
  return nullptr;
}

// Keeps the decisions about an explained page. On any other it does nothing.
class Trace {
 public:
  Trace() = default;
  explicit Trace(Page& page) : rejected_(page.explained ? &page.rejected : nullptr) {}

  bool is_on() const { return rejected_; }

  // The same trace, for boxes in a frame that `to_outer` maps to this one's.
  Trace within(const Transform& to_outer) const {
    Trace inner = *this;
    inner.to_page_ = to_outer.then(to_page_);
    return inner;
  }

  void note(Block& block, std::string_view rule) const {
    if (is_on()) add_reason(block, rule);
  }
  // `rule` begins with "not_" and the kind of the candidate.
  void reject(const Box& box, std::string_view rule) const {
    if (is_on()) add_rejection(box, rule);
  }

 private:
  static void add_reason(Block& block, std::string_view rule);
  void add_rejection(const Box& box, std::string_view rule) const;

  std::vector<Rejection>* rejected_ = nullptr;
  Transform to_page_;
};

}  // namespace bifolio::layout
