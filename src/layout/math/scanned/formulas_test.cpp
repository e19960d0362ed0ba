#include <gtest/gtest.h>

#include "layout/test_typesetter.h"
#include "model/scanned_math.h"

namespace bifolio::layout {
namespace {

// Two lines of scanned prose, with room for a display between them and for a formula in the second.
class Scan {
 public:
  Scan() {
    type_.line(50, 100, "The mean is found from the sum of all the samples that were taken in the harbour");
    type_.line(50, 160, "where");
    type_.line(110, 160, "for each of the samples that were taken from the first to the last.");
    type_.line(200, 130, "y=l/x2");
    type_.scan();
    type_.page.fonts.push_back({.name = std::string(kSymbolFont), .math = true});
  }

  // Each symbol is as high as a small letter.
  Scan& set(float x, float baseline, std::u32string_view symbols, float size = 10, float confidence = 1) {
    for (const char32_t symbol : symbols) {
      const float middle = baseline - size / 4;
      add(symbol, {x, middle - size / 4, x + size / 2, middle + size / 4}, baseline, size, confidence);
      x += 0.6f * size;
    }
    return *this;
  }

  Scan& add(char32_t symbol, const Box& ink, float baseline = 0, float size = 10, float confidence = 1) {
    type_.page.runs.push_back({.text = to_utf8(std::u32string(1, symbol)),
                               .box = ink,
                               .baseline = baseline,
                               .size = size,
                               .font = static_cast<int>(type_.page.fonts.size()) - 1,
                               .confidence = confidence});
    return *this;
  }

  Scan& display(float confidence = 1) {
    return set(200, 130, U"𝑦=")
        .set(218, 124, U"1")
        .add(kBarSymbol, {214, 127.3f, 227, 127.7f})
        .set(215, 137, U"𝑥", 10, confidence)
        .set(221, 133.5f, U"2", 7);
  }

  Scan& cell(const Box& box, std::string_view text) {
    const auto [left, top, right, bottom] = box;
    type_.page.rules.append_range(std::vector<Box>{{left, top, right, top + 0.5f},
                                                   {left, bottom, right, bottom + 0.5f},
                                                   {left, top, left + 0.5f, bottom},
                                                   {right, top, right + 0.5f, bottom}});
    type_.line(left + 4, bottom - 4, text);
    return *this;
  }

  Page read() const { return lay_out(type_.page); }

 private:
  Typesetter type_;
};

TEST(ScannedFormulas, TakeThePlaceOfWhatTheLineRecogniserRead) {
  const Page page = Scan().display().read();
  ASSERT_EQ(page.blocks.size(), 3);
  EXPECT_EQ(page.blocks[1].kind, BlockKind::formula);
  EXPECT_EQ(page.blocks[1].text.plain, "y = \\frac{1}{x^{2}}");
  EXPECT_TRUE(page.notices.empty());
}

TEST(ScannedFormulas, StayInTheirSentence) {
  const Text text = Scan().display().set(80, 160, U"𝑥>0").read().blocks.at(2).text;
  EXPECT_TRUE(text.plain.starts_with("where x > 0 for each")) << text.plain;
  EXPECT_EQ(text.spans, (std::vector<StyledSpan>{{6, 11, {.math = true}}}));
}

TEST(ScannedFormulas, AreNamedInANoticeIfUnsure) {
  const Page page = Scan().display(0.6f).read();
  ASSERT_EQ(page.notices.size(), 1);
  EXPECT_TRUE(page.notices[0].message.contains("View p1.2 to check")) << page.notices[0].message;
}

TEST(ScannedFormulas, MayHaveARadicalWithoutABar) {
  Scan scan;
  scan.set(200, 130, U"𝑦=𝑥").add(U'√', {218, 122, 225, 132}).set(226, 130, U"2");
  EXPECT_EQ(scan.read().blocks.at(1).text.plain, "y = x\\sqrt{2}");
}

TEST(ScannedFormulas, TakeALoweredLetterForAScriptWhateverItsSize) {
  Scan scan;
  scan.set(200, 130, U"𝑦=𝑥").set(218, 132, U"𝑛");
  EXPECT_EQ(scan.read().blocks.at(1).text.plain, "y = x_{n}");
}

TEST(ScannedFormulas, CloseWhatIsOpenWhereABracketIsUnsure) {
  const auto closed = [](float confidence) {
    return Scan().set(200, 130, U"𝑦=[𝑥").set(224, 130, U")", 10, confidence).read().blocks.at(1).text.plain;
  };
  EXPECT_EQ(closed(0.7f), "y = [x]");
  EXPECT_EQ(closed(1), "y = [x)");
}

TEST(ScannedFormulas, DoNotHangOnARuleThatRunsPastThem) {
  const Page page = Scan().display().add(kBarSymbol, {50, 141, 450, 141.4f}).set(300, 150, U"12").read();
  EXPECT_EQ(page.blocks.at(1).text.plain, "y = \\frac{1}{x^{2}}");
}

TEST(ScannedFormulas, AreNotWhatABorderMakesOfACellsNumber) {
  const Page page = Scan().display().cell({100, 300, 160, 316}, "119").set(104, 312, U"1𝐴9").read();
  EXPECT_EQ(page.blocks.back().text.plain, "119");
}

TEST(ScannedFormulas, AreNotTheSumsOnAReceipt) {
  EXPECT_EQ(Scan().set(200, 130, U"2×3=6").read().blocks.at(1).text.plain, "y=l/x2");
  EXPECT_FALSE(reads_like_formula("TOTAL = 7.00"));
  EXPECT_FALSE(reads_like_formula("it is as if 2 + 2 = 5"));
  EXPECT_TRUE(reads_like_formula("y = ax + b"));
}

}  // namespace
}  // namespace bifolio::layout
