#include "layout/math/running_text.h"

#include <algorithm>

namespace bifolio::layout {
namespace {

constexpr float kLineEnd = 0.33f;    // Ems.
constexpr int kLongestBracket = 80;  // Atoms.

}  // namespace

RunningText::RunningText(const PageContent& page, std::span<const TextLine> lines) {
  for (int line = 0; line < std::ssize(lines); ++line) {
    Atoms atoms = atoms_of(page, lines[line].runs);
    if (atoms.empty()) continue;
    const float size = largest_size(atoms);
    float right = atoms[0].box.left - kLineEnd * size;  // Of everything so far: scripts lie over each other.
    for (Atom& atom : atoms) {
      places_.push_back({line, (atom.box.left - right) / size, atom.size < kSmaller * size});
      right = std::max(right, atom.box.right);
      atoms_.push_back(std::move(atom));
    }
  }
  pair_brackets();
}

void RunningText::pair_brackets() {
  std::vector<int> open;
  for (int i = 0; i < size(); ++i) {
    if (atoms_[i].role == tex::Role::open) open.push_back(i);
    if (atoms_[i].role != tex::Role::close || open.empty()) continue;
    if (i - open.back() <= kLongestBracket) places_[open.back()].partner = i;
    open.pop_back();
  }
}

bool RunningText::opens_script(int i) const {
  return has(i) && atoms_[i].size < kSmaller * (*this)[i - 1].size && gap_before(i) < kWordSpace;
}

int RunningText::base_of(int i) const {
  while (is_small(i) && gap_before(i) < kWordSpace) --i;
  return i;
}

bool RunningText::is_operator(int i) const {
  return (*this)[i].is_operator() && !(*this)[i].is_one_of(U"-–:");
}

bool RunningText::is_infix(int i) const {
  return is_operator(i) && (atoms_[i].role == tex::Role::relation || !touches_previous(i + 1) ||
                            opens_script(i + 1) || is_operator(i + 1));
}

}  // namespace bifolio::layout
