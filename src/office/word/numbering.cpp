// Word stores no numbers, only the rules for them. A paragraph names a list and a level. The list points to
// an abstract definition, and may override its levels or restart them. Each level has a pattern such as
// "%1.%2", which is filled with the counters of the levels that it names.
#include "office/word/numbering.h"

#include <algorithm>
#include <utility>

#include "model/unicode.h"
#include "office/counter.h"
#include "office/fonts.h"

namespace bifolio::office {
namespace {

int start_in(Node start) { return std::clamp(start.integer().value_or(0), 0, kHighestStart); }

}  // namespace

Numbering::Numbering(Xml xml, const Styles& styles) : xml_(std::move(xml)) {
  std::map<int, Node> definitions, instances;
  for (const Node node : xml_.root().children("abstractNum"))
    definitions[node.integer("abstractNumId").value_or(-1)] = node;
  for (const Node node : xml_.root().children("num")) instances[node.integer("numId").value_or(-1)] = node;
  const auto definition_of = [&](Node instance) {
    return definitions[instance["abstractNumId"].integer().value_or(-1)];
  };
  for (const auto& [id, instance] : instances) {
    Node definition = definition_of(instance);
    // A definition may only point to a list style, whose own list has the levels.
    const auto linked = styles.find(definition["numStyleLink"].token())["pPr"]["numPr"]["numId"].integer();
    if (linked && instances.contains(*linked)) definition = definition_of(instances.at(*linked));
    lists_[id] = define(instance, definition);
  }
}

Numbering::List Numbering::define(Node instance, Node definition) {
  List list{.sequence = definition.integer("abstractNumId").value_or(-1)};
  const auto index_of = [](Node node) {
    return std::clamp(node.integer("ilvl").value_or(0), 0, kLevels - 1);
  };
  const auto set_level = [&](int index, Node level) {
    list.levels[index] = level;
    list.starts[index] = start_in(level["start"]);
  };
  for (const Node level : definition.children("lvl")) set_level(index_of(level), level);
  for (const Node change : instance.children("lvlOverride")) {
    const int index = index_of(change);
    if (change["lvl"]) set_level(index, change["lvl"]);
    if (!change["startOverride"]) continue;
    list.starts[index] = start_in(change["startOverride"]);
    list.restarts[index] = true;
  }
  return list;
}

int Numbering::level_of(const ParagraphFormat& format, const List& list) {
  if (format.list_level) return std::clamp(*format.list_level, 0, kLevels - 1);
  for (int level = 0; level < kLevels; ++level)
    if (const Node style = list.levels[level]["pStyle"]; style && style.token() == format.style) return level;
  return 0;
}

Marker Numbering::next(const ParagraphFormat& format) {
  const auto found = lists_.find(format.list);
  if (format.list == 0 || found == lists_.end()) return {};
  List& list = found->second;
  const int level = level_of(format, list);

  Counters& counters = sequences_[list.sequence];
  // A level that was skipped counts as having had its first paragraph.
  for (int outer = 0; outer <= level; ++outer) {
    if (std::exchange(list.restarts[outer], false) || !counters[outer])
      counters[outer] = list.starts[outer];
    else if (outer == level)
      ++*counters[outer];
  }
  for (int inner = level + 1; inner < kLevels; ++inner)
    if (level < list.levels[inner]["lvlRestart"].integer().value_or(inner)) counters[inner].reset();

  const Node rules = list.levels[level];
  const int depth = level == 0 ? std::max(format.named_depth, 1) : level + 1;
  if (rules["numFmt"].token() != "bullet") return {show(list, level, counters), depth};
  return {bullet_text(rules["lvlText"].string(), rules["rPr"]["rFonts"].token("ascii")), depth, true};
}

std::string Numbering::show(const List& list, int level, const Counters& counters) {
  const std::string pattern = list.levels[level]["lvlText"].string();
  const bool all_digits = list.levels[level]["isLgl"].toggle().value_or(false);
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const int named = pattern[i] == '%' ? pattern[i + 1] - '1' : -1;
    if (named < 0 || named >= kLevels) {
      text += pattern[i];
      continue;
    }
    const std::string_view format = list.levels[named]["numFmt"].token();
    text += show_counter(counters[named].value_or(list.starts[named]),
                         all_digits && format != "decimalZero" ? "decimal" : format);
    ++i;
  }
  return std::string(trimmed(text));
}

}  // namespace bifolio::office
