#include "layout/math/math.h"

#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "layout/compose.h"
#include "layout/lines.h"
#include "layout/markers.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

enum TestFont { kRoman, kItalic, kBold, kMathItalic, kSymbols, kExtension };

// Sets 10 pt type from left to right, half an em to a character.
class Setter {
 public:
  Setter() {
    page.fonts = {{"Times"},
                  {.name = "Times-Italic", .italic = true},
                  {.name = "Times-Bold", .bold = true},
                  {.name = "CMMI10", .italic = true, .math = true},
                  {.name = "CMSY10", .math = true},
                  {.name = "CMEX10", .math = true}};
  }

  Setter& at(float left, float baseline) {
    x_ = left;
    y_ = baseline;
    return *this;
  }
  Setter& space(float width = 3) { return at(x_ + width, y_); }
  Setter& put(const std::string& text, TestFont font = kRoman, float size = 10, float raised = 0) {
    const float right = x_ + size / 2 * count_code_points(text), baseline = y_ - raised;
    page.runs.push_back({.text = text,
                         .box = {x_, baseline - 0.8f * size, right, baseline + 0.2f * size},
                         .baseline = baseline,
                         .size = size,
                         .font = font,
                         .space_before = page.runs.empty() || x_ > page.runs.back().box.right + 1});
    return at(right, y_);
  }
  Setter& var(const std::string& letter) { return put(letter, kMathItalic); }
  Setter& op(const std::string& sign, TestFont font = kRoman) { return space().put(sign, font).space(); }
  Setter& sup(const std::string& text, TestFont font = kRoman) { return put(text, font, 7, 4); }
  Setter& sub(const std::string& text, TestFont font = kRoman) { return put(text, font, 7, -2); }
  Setter& words(std::string_view text, TestFont font = kRoman) {
    for (const auto word : std::views::split(text, ' ')) put({word.begin(), word.end()}, font).space();
    return *this;
  }
  // A big operator or bracket, centred on the axis.
  Setter& tall(const std::string& sign, float height, float width = 6) {
    put(sign, kExtension).space(width - 5);
    page.runs.back().box = {x_ - width, y_ - 2.5f - height / 2, x_, y_ - 2.5f + height / 2};
    return *this;
  }
  Setter& bar(float left, float right, float y) {
    page.rules.push_back({left, y - 0.2f, right, y + 0.2f});
    return *this;
  }

  std::vector<int> all() const {
    std::vector<int> ids(page.runs.size());
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
  }
  std::vector<std::string> displayed() const {
    std::vector<std::string> found;
    for (const Claim& claim : propose_formulas({page, all()}))
      found.push_back(claim.block.text.plain +
                      (claim.block.description.empty() ? "" : " #" + claim.block.description));
    return found;
  }
  std::vector<std::string> in_line() const {
    std::vector<std::string> found;
    for (const InlineFormulas& line : find_inline_formulas(page, find_lines(page, all())))
      for (const InlineFormula& formula : line)
        found.push_back(formula.before + "$" + formula.tex + "$" + formula.after);
    return found;
  }

  PageContent page;

 private:
  float x_ = 200, y_ = 100;
};

using Formulas = std::vector<std::string>;

TEST(DisplayedFormula, HasScriptsAndANumber) {
  Setter set;
  set.var("E")
      .op("=")
      .var("m")
      .var("c")
      .sup("2")
      .op("+")
      .var("α")
      .sub("i", kMathItalic)
      .at(500, 100)
      .put("(2.1)");
  EXPECT_EQ(set.displayed(), Formulas{"E = mc^{2} + \\alpha_{i} #(2.1)"});
}

TEST(DisplayedFormula, NestsARootInAFraction) {
  Setter set;
  set.var("y").op("=").bar(220, 240, 97.5f).at(227.5f, 93).put("1");
  set.at(220, 109).tall("√", 10, 8).bar(228, 240, 101.5f).var("x").sup("2");
  EXPECT_EQ(set.displayed(), Formulas{"y = \\frac{1}{\\sqrt{x^{2}}}"});
}

TEST(DisplayedFormula, ReadsARadicalThatIsDrawnAsAShapeOrInStrokes) {
  Setter set;
  set.var("y").op("=").space(8).var("x").op("+").put("1");
  set.page.drawings = {{216, 90, 245, 103}};
  EXPECT_EQ(set.displayed(), Formulas{"y = \\sqrt{x + 1}"});
  set.page.drawings = {{217, 97, 220, 103}, {220, 90, 223.5f, 103}};
  set.bar(223.5f, 245, 90);
  EXPECT_EQ(set.displayed(), Formulas{"y = \\sqrt{x + 1}"});
}

TEST(DisplayedFormula, GivesLimitsToASumThatOpensIt) {
  Setter set;
  set.at(205.2f, 87).put("n", kMathItalic, 7).at(200, 100).tall("∑", 14, 14);
  set.at(201.7f, 112).put("i", kMathItalic, 7).put("=1", kRoman, 7).at(216, 100).var("x").op("=").put("0");
  EXPECT_EQ(set.displayed(), Formulas{"\\sum_{i=1}^{n} x = 0"});
}

TEST(DisplayedFormula, PutsAccentsOnTheirLetters) {
  Setter set;
  set.put("ˆ").at(200, 100).var("θ").op("≤", kSymbols).put("x", kBold).op("+").put("sin").space(2).var("t");
  EXPECT_EQ(set.displayed(), Formulas{"\\hat{\\theta} \\leq \\mathbf{x} + \\sin t"});
}

TEST(DisplayedFormula, ReadsAMatrixAndCases) {
  Setter matrix;
  matrix.var("A").op("=").tall("[", 24).at(224, 94).var("a").at(240, 94).put("0");
  matrix.at(224, 106).put("1").at(240, 106).var("b").at(247, 100).tall("]", 24);
  EXPECT_EQ(matrix.displayed(), Formulas{"A = \\begin{bmatrix} a & 0 \\\\ 1 & b \\end{bmatrix}"});

  Setter cases;
  cases.var("f").op("=").tall("{", 28).at(224, 93).put("1").at(240, 93).words("if").var("x").op(">").put("0");
  cases.at(224, 107).put("0").at(240, 107).put("otherwise");
  EXPECT_EQ(cases.displayed(),
            Formulas{"f = \\begin{cases} 1 & \\text{if }x > 0 \\\\ 0 & \\text{otherwise} \\end{cases}"});
}

TEST(DisplayedFormula, TakesNoMatrixOfDigitsForItsNumber) {
  Setter set;
  set.var("A").op("=").at(230, 100).tall("(", 24).at(238, 94).put("0").at(254, 94).put("1");
  set.at(238, 106).put("1").at(254, 106).put("0").at(261, 100).tall(")", 24);
  EXPECT_EQ(set.displayed(), Formulas{"A = \\begin{pmatrix} 0 & 1 \\\\ 1 & 0 \\end{pmatrix}"});
}

TEST(DisplayedFormula, JoinsRowsThatBeginWithARelation) {
  Setter set;
  set.var("a").op("=").var("b").at(205, 115).op("=").var("c").op("+").put("1");
  set.at(203, 130).var("u").op("=").var("v");
  EXPECT_EQ(set.displayed(), (Formulas{"\\begin{aligned} a &= b \\\\ &= c + 1 \\end{aligned}", "u = v"}));
}

TEST(DisplayedFormula, JoinsEquationsThatAreAligned) {
  Setter set;
  set.var("a").op("=").var("b").at(195, 115).put("2").var("c").op("=").put("1");
  EXPECT_EQ(set.displayed(), Formulas{"\\begin{aligned} a &= b \\\\ 2c &= 1 \\end{aligned}"});
}

TEST(DisplayedFormula, TakesTheOneNumberOfItsRows) {
  for (const bool number_first : {true, false}) {
    Setter set;
    if (number_first) set.at(72, 115).put("(7)");
    for (const float y : {100, 115, 130}) set.at(200, y).var("a").op("=").var("b");
    if (!number_first) set.at(500, 115).put("(7)");
    EXPECT_EQ(set.displayed(), Formulas{R"(\begin{aligned} a &= b \\ a &= b \\ a &= b \end{aligned} #(7))"});
  }
}

TEST(DisplayedFormula, MayHaveWordsInAConditionOrASet) {
  Setter condition;
  condition.var("f").op("=").var("k").space(10).words("for any integer").var("k");
  EXPECT_EQ(condition.displayed(), Formulas{R"(f = k \quad \text{for any integer }k)"});

  Setter set;
  set.var("S").op("=").put("{", kSymbols).var("n").op(":").var("n").space().words("has one");
  set.put("factor").put("}", kSymbols);
  EXPECT_EQ(set.displayed(), Formulas{R"(S = \{n : n\text{ has one factor}\})"});
}

TEST(DisplayedFormula, MayBeAnObjectiveWithItsConstraint) {
  Setter set;
  set.put("max").space(2).var("x").op("+").var("y").at(200, 112).words("s.t.").var("x").op("<").var("y");
  EXPECT_EQ(set.displayed(), Formulas{R"(\begin{aligned} &\max x + y \\ &\text{s.t. }x < y \end{aligned})"});
  set.at(200, 124).put("and").space(10).var("x").op(">").put("0");
  EXPECT_TRUE(set.displayed().at(0).contains(R"(\\ &\text{and} \quad x > 0)"));
}

TEST(DisplayedFormula, LeavesTheSentenceThatGoesOnAtTheMargin) {
  Setter set;
  set.var("x").op("=").var("y").at(72, 118).words("and").space(10).var("x").op(">").put("0");
  EXPECT_EQ(set.displayed(), Formulas{"x = y"});
}

TEST(DisplayedFormula, RisesBesideAShortLine) {
  Setter set;
  set.at(72, 88).words("so that in the end").at(200, 100).var("y").op("=").var("x").sup("2");
  set.page.runs.back().baseline -= 3;
  set.page.runs.back().box = Transform{.f = -3}(set.page.runs.back().box);
  EXPECT_EQ(set.displayed(), Formulas{"y = x^{2}"});
}

TEST(DisplayedFormula, ReadsAnInverseLimit) {
  Setter set;
  set.put("lim").at(200, 106).put("←", kSymbols).space(-1).put("−", kSymbols);
  set.page.runs.back().box.right = 215;
  set.at(217, 100).var("G").op("=").var("H");
  EXPECT_EQ(set.displayed(), Formulas{R"(\varprojlim G = H)"});
}

TEST(DisplayedFormula, IsNotTheLastLineOfADoubleSpacedParagraph) {
  Setter set;
  for (const float y : {100, 120, 140, 160})
    set.at(72, y).words("these lines are all as long as each other, and wide enough to be full");
  EXPECT_EQ(Setter(set).at(72, 180).var("x").op("=").var("y").displayed(), Formulas{});
  EXPECT_EQ(set.at(72, 190).var("x").op("=").var("y").displayed(), Formulas{"x = y"});
}

TEST(DisplayedFormula, TellsOperatorsFromDelimitersByTheirRoom) {
  Setter set;
  set.var("A").op("\\", kSymbols).var("B").op("=").var("H").put("\\", kSymbols).var("G");
  set.op("|", kSymbols).put("|", kSymbols).var("x").put("|", kSymbols);
  EXPECT_EQ(set.displayed(), Formulas{"A \\setminus B = H\\backslash G \\mid |x|"});
}

TEST(DisplayedFormula, KeepsTheOrderOfATensorsIndices) {
  Setter set;
  set.var("R").sup("a", kMathItalic).sub("b", kMathItalic).op("=").var("x").sup("2");
  set.space(-3.5f).sub("i", kMathItalic);
  EXPECT_EQ(set.displayed(), Formulas{"R^{a}{}_{b} = x_{i}^{2}"});
}

TEST(DisplayedFormula, PutsLabelsOnRelationsAndArrows) {
  Setter set;
  set.var("X").op("=").var("Y").space().put("−", kSymbols).space(-2).put("→", kSymbols).space().var("Z");
  set.at(208.75f, 94).put("d", kMathItalic, 7).at(226.25f, 94).put("f", kMathItalic, 7);
  EXPECT_EQ(set.displayed(), Formulas{"X \\overset{d}{=} Y \\xrightarrow{f} Z"});
}

TEST(DisplayedFormula, CentresALimitUnderAnOperatorOfTwoWords) {
  Setter set;
  set.put("lim").space(1.7f).put("sup").space(1.7f).var("x").op("=").put("0");
  set.at(214, 108).put("n", kMathItalic, 7);
  EXPECT_EQ(set.displayed(), Formulas{"\\limsup_{n} x = 0"});
}

TEST(DisplayedFormula, TellsABinomialFromAColumn) {
  for (const auto& [pitch, tex] :
       {std::pair{13.6f, "c = \\binom{n}{k}"}, {12.f, "c = \\begin{pmatrix} n \\\\ k \\end{pmatrix}"}}) {
    Setter set;
    set.var("c").op("=").tall("(", 24).at(222, 100 - pitch / 2).var("n").at(222, 100 + pitch / 2).var("k");
    set.at(227, 100).tall(")", 24);
    EXPECT_EQ(set.displayed(), Formulas{tex});
  }
}

TEST(DisplayedFormula, IsDoubtedWhereAStrokeIsLeftOver) {
  Setter set;
  set.var("y").op("=").space(6).var("x").op("+").put("1");
  EXPECT_EQ(find_formulas(set.page, set.all())[0].block.confidence, 1);
  set.page.drawings = {{216, 90, 220, 104}};
  EXPECT_LT(find_formulas(set.page, set.all())[0].block.confidence, 1);
}

TEST(DisplayedFormula, IsNotALineOfTextWithAFractionInIt) {
  Setter set;
  set.words("Then").var("y").op("=").bar(239, 244, 97.5f).at(239, 93).put("1").at(239, 107).var("n");
  set.at(244, 100).op("+").var("x");
  EXPECT_EQ(set.displayed(), Formulas{});
  EXPECT_EQ(set.in_line(), Formulas{"$y = \\frac{1}{n} + x$"});
}

TEST(DisplayedFormula, NeedsNoMathFont) {
  Setter set;
  set.put("a", kItalic).sup("2").op("=").put("b", kItalic);
  EXPECT_EQ(set.displayed(), Formulas{"a^{2} = b"});
}

TEST(DisplayedFormula, IsNotTheLastLineOfAParagraph) {
  Setter set;
  set.at(72, 100).words("and so it follows from all this that").at(72, 112).var("x").op("=").var("y");
  EXPECT_EQ(set.displayed(), Formulas{});
}

TEST(DisplayedFormula, IsNotAFormulaThatWasDrawnAfterItsLine) {
  Setter set;
  set.at(72, 100).words("it follows that").at(72, 200).words("another line far below");
  set.at(146, 100).var("x").op("=").var("y");
  EXPECT_EQ(set.displayed(), Formulas{});
}

TEST(DisplayedFormula, ReplacesTheParagraphsThatItIsTaggedAs) {
  Setter set;
  set.var("x").op("=").var("y").at(72, 200).words("Some prose");
  std::vector<Claim> tagged{{{}, {0}}, {{}, {1, 2}}, {{}, {3, 4}}};
  rewrite_tagged_formulas(set.page, set.all(), tagged);
  ASSERT_EQ(tagged.size(), 2);
  EXPECT_EQ(tagged[0].block.text.plain, "x = y");
  EXPECT_EQ(tagged[1].block.kind, BlockKind::paragraph);
}

TEST(InlineFormula, LeavesTheSentenceItsPunctuation) {
  Setter set;
  set.words("Let")
      .var("f")
      .put("(")
      .var("x")
      .put("),")
      .space()
      .words("(for")
      .var("n")
      .op("∈", kSymbols)
      .var("S")
      .put(").");
  EXPECT_EQ(set.in_line(), (Formulas{"$f(x)$,", "$n \\in S$)."}));
}

TEST(InlineFormula, TakesAWordInAScript) {
  Setter set;
  set.words("with").var("d").sub("model").op("=").put("512").space().words("units");
  EXPECT_EQ(set.in_line(), Formulas{"$d_{\\mathrm{model}} = 512$"});
}

TEST(InlineFormula, TakesLettersFromTheTextsFonts) {
  Setter set;
  set.words("Let").put("f", kItalic).put("(").put("â", kItalic).put(",").space().put("t", kItalic).put(")");
  set.op("≤", kSymbols).put("U").put("(1)").space().words("and").put("c", kBold).op("=").put("0");
  EXPECT_EQ(set.in_line(), (Formulas{"$f(\\hat{a}, t) \\leq \\mathrm{U}(1)$", "$\\mathbf{c} = 0$"}));
}

TEST(InlineFormula, TakesTheNamesOfOperatorsButNoOtherWord) {
  Setter set;
  set.words("so").put("Hom").sub("R", kMathItalic).put("(").var("M").put(")").op("⊂", kSymbols);
  set.put("Im").space(1.7f).var("g").space().words("of degree").put("≤", kSymbols).space().var("n");
  EXPECT_EQ(set.in_line(), (Formulas{"$\\mathrm{Hom}_{R}(M) \\subset \\operatorname{Im}g$", "$\\leq n$"}));
}

TEST(InlineFormula, TakesTheColonOfAMapButNotOfASentence) {
  Setter set;
  set.var("f").put(":").space().var("X").op("→", kSymbols).var("Y").space().words("for");
  set.var("n").put(":").space().var("k").op("=").put("1");
  EXPECT_EQ(set.in_line(), (Formulas{"$f : X \\to Y$", "$n$:", "$k = 1$"}));
}

TEST(InlineFormula, TakesTheWordsOfASet) {
  Setter set;
  set.put("{", kSymbols).var("n").op(":").var("n").space().words("is a").put("prime").put("}", kSymbols);
  EXPECT_EQ(set.in_line(), Formulas{"$\\{n : n\\text{ is a prime}\\}$"});
}

TEST(InlineFormula, GoesOnInTheNextLine) {
  Setter set;
  set.words("where").var("g").put("(").var("x").op("+").at(200, 112).put("1)").op("=").put("0").space();
  set.words("holds");
  const Text text = compose(set.page, set.all()).text;
  EXPECT_EQ(text.plain, "where g(x + 1) = 0 holds");
  EXPECT_EQ(text.spans, (std::vector<StyledSpan>{{6, 18, {.math = true}}}));
}

TEST(InlineFormula, KeepsLimitsOverAndUnderItsOperator) {
  Setter set;
  set.at(72, 100).words("the sum").at(111.25f, 87).put("n", kMathItalic, 7).at(108, 100).tall("∑", 10, 10);
  set.at(107.75f, 112)
      .put("i", kMathItalic, 7)
      .put("=1", kRoman, 7)
      .at(120, 100)
      .var("x")
      .space()
      .words("is odd");
  EXPECT_EQ(compose(set.page, set.all()).text.plain, R"(the sum \sum_{i=1}^{n} x is odd)");
}

TEST(InlineFormula, MayBeAMatrix) {
  Setter set;
  set.at(72, 100).words("the matrix").tall("(", 24).at(129, 94).var("a").at(145, 94).put("0");
  set.at(129, 106).put("1").at(145, 106).var("b").at(150, 100).tall(")", 24).space().words("is regular");
  EXPECT_EQ(compose(set.page, set.all()).text.plain,
            R"(the matrix \begin{pmatrix} a & 0 \\ 1 & b \end{pmatrix} is regular)");
}

TEST(InlineFormula, MayOpenALineWithAnEllipsis) { EXPECT_EQ(list_marker("· · · ≤ n"), ""); }

TEST(InlineFormula, LeavesItsLineTheSizeOfTheText) {
  Setter set;
  set.tall("∏", 10).sub("1<j<n", kMathItalic).space(1).var("x");
  EXPECT_EQ(find_lines(set.page, set.all()).at(0).size, 10);
}

TEST(InlineFormula, GoesOnAfterAnOperatorWithAScript) {
  Setter set;
  set.words("so")
      .var("M")
      .space()
      .put("⊗", kSymbols)
      .sub("R", kMathItalic)
      .space()
      .put("(")
      .var("N")
      .put(")");
  EXPECT_EQ(set.in_line(), Formulas{R"($M \otimes_{R} (N)$)"});
}

TEST(InlineFormula, IsNotAStatisticWithASignFromAMathFont) {
  Setter set;
  set.words("with").put("p", kItalic).op("<", kSymbols).words("0.05 and").put("n", kItalic).op("=").put("25");
  EXPECT_EQ(set.in_line(), Formulas{});
}

TEST(InlineFormula, IsNeverMereItalicOrALoneSign) {
  Setter set;
  set.put("•", kSymbols).space().words("a word or I", kItalic).put("36").op("±", kSymbols).words("8 of them");
  EXPECT_EQ(set.in_line(), Formulas{});
}

TEST(Formulas, ClaimEachRunOnceWhateverLiesWhere) {
  const std::vector<std::string> glyphs{"x", "=", "(", ")", "{",   "√", "∑",
                                        "ˆ", ".", "⎛", "|", "lim", "2", "(1)"};

  int claimed = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::mt19937 random(trial);
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    Setter set;
    for (int i = below(40); i-- > 0;) {
      set.at(200 + below(60), 100 + below(24));
      const std::string& glyph = glyphs[below(glyphs.size())];
      below(4) == 0 ? set.tall(glyph, below(40), below(12))
                    : set.put(glyph, TestFont(below(6)), 5 + below(7));
      if (below(6) == 0) set.bar(200 + below(30), 230 + below(30), 95 + below(30));
    }
    set.in_line();
    std::set<int> seen;
    for (const Claim& claim : find_formulas(set.page, set.all()))
      for (const int id : claim.runs) ASSERT_TRUE(seen.insert(id).second);
    claimed += seen.size();
  }
  EXPECT_GT(claimed, 0);
}

TEST(ScannedFormula, KeepsItsSymbolsUnlessAModelReadIt) {
  Setter set;
  set.put("x=y2").at(500, 100).put("(4)");
  set.page.regions = {{.kind = Region::Kind::formula, .box = {190, 85, 260, 110}, .order = 0}};
  EXPECT_EQ(set.displayed(), Formulas{"x=y2 #(4)"});
  set.page.regions[0].text = "x = y^{2}";
  EXPECT_EQ(set.displayed(), Formulas{"x = y^{2} #(4)"});
}

}  // namespace
}  // namespace bifolio::layout
