"""Draws the two example inputs. The company, its figures and the shop are invented."""

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont
from reportlab import platypus, rl_config
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas

HERE = Path(__file__).parent
NAVY = colors.HexColor("#1d3557")
BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14.5, spaceAfter=8)
BULLET = ParagraphStyle("bullet", BODY, leftIndent=14, bulletIndent=2, spaceAfter=3)
CAPTION = ParagraphStyle("caption", BODY, fontName="Times-Italic", fontSize=10, spaceBefore=6)
ROUTES = [
    ["Route", "Crossings", "Passengers", "On time"],
    ["Harbour to North Pier", "4,210", "512,300", "96.4%"],
    ["Harbour to Gull Island", "1,875", "198,450", "93.1%"],
    ["North Pier to Salt Point", "2,640", "143,020", "97.8%"],
    ["All routes", "8,725", "853,770", "96.1%"],
]


def heading(text: str, size: int) -> platypus.Paragraph:
    style = ParagraphStyle("heading", fontName="Helvetica-Bold", fontSize=size, leading=size * 1.25)
    style.textColor, style.spaceBefore, style.spaceAfter = NAVY, size * 0.8, size * 0.45
    return platypus.Paragraph(text, style)


def paragraph(text: str) -> platypus.Paragraph:
    return platypus.Paragraph(text, BODY)


def route_table() -> platypus.Table:
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 10),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 10),
        ("BACKGROUND", (0, 0), (-1, 0), NAVY),
        ("TEXTCOLOR", (0, 0), (-1, 0), colors.white),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("GRID", (0, 0), (-1, -1), 0.5, colors.grey),
    ]
    return platypus.Table(ROUTES, [181, 95, 95, 95], 21, style)


def quarter_chart() -> Drawing:
    chart = VerticalBarChart()
    chart.x, chart.y, chart.width, chart.height = 40, 20, 400, 130
    chart.data = [(148, 231, 302, 173)]
    chart.categoryAxis.categoryNames = ["Q1", "Q2", "Q3", "Q4"]
    chart.valueAxis.valueMin, chart.bars[0].fillColor = 0, NAVY
    return Drawing(460, 165, chart)


def running_heads(canvas: Canvas, document: platypus.BaseDocTemplate) -> None:
    canvas.setFont("Helvetica", 8.5)
    canvas.drawString(64, A4[1] - 42, "Estuary Ferries annual report")
    canvas.drawCentredString(A4[0] / 2, 36, str(document.page))


def make_report() -> None:
    story = [
        heading("A Year on the Estuary", 24),
        paragraph(
            "Estuary Ferries carried 853,770 passengers last year, more than in any year since the bridge "
            "opened. Fares stayed as they were, and the first electric boat went into daily service."
        ),
        platypus.FrameBreak(),
        heading("1 Service", 15),
        paragraph(
            "Three routes ran on every day but two, when fog closed the channel. The early crossing to North "
            "Pier, added in spring for hospital staff, was full within a month and will stay in the timetable."
        ),
        paragraph("Passengers asked most often for three things:"),
        *(
            platypus.Paragraph(wish, BULLET, bulletText="•")
            for wish in ("a later boat on Fridays", "more room for bicycles", "a shelter at Salt Point")
        ),
        platypus.FrameBreak(),
        heading("2 The fleet", 15),
        paragraph(
            "The electric ferry <i>Heron</i> charges in the nine minutes that it spends at the quay. It used "
            "<b>62% less energy</b> for each crossing than the diesel boat that it replaced."
        ),
        paragraph(
            "A second boat of the same design is on order. When it arrives, the oldest diesel will be kept "
            "in reserve for storms and for the summer regatta."
        ),
        platypus.FrameBreak(),
        heading("3 Results", 15),
        heading("3.1 By route", 12),
        paragraph("A crossing counts as on time when it arrives within five minutes of the timetable."),
        route_table(),
        platypus.Paragraph("Table 1. Crossings, passengers and punctuality.", CAPTION),
        platypus.NextPageTemplate("plain"),
        platypus.PageBreak(),
        heading("3.2 By season", 12),
        paragraph("Summer brought twice as many passengers as winter, most of them bound for Gull Island."),
        quarter_chart(),
        platypus.Paragraph("Figure 1. Passengers in each quarter, in thousands.", CAPTION),
        heading("4 Next year", 15),
        paragraph(
            "The board has set aside 2.4 million for the second boat and for the shelter at Salt Point. "
            "It does not expect to raise fares before the autumn."
        ),
    ]
    frames = [(58, 680, 479, 100), (58, 450, 234, 225), (303, 450, 234, 225), (58, 60, 479, 385)]
    templates = [
        platypus.PageTemplate("front", [platypus.Frame(*frame) for frame in frames], running_heads),
        platypus.PageTemplate("plain", [platypus.Frame(58, 60, 479, 720)], running_heads),
    ]
    rl_config.invariant = True
    path = str(HERE / "report.pdf")
    platypus.BaseDocTemplate(path, pageTemplates=templates, title="A Year on the Estuary").build(story)


def make_scan() -> None:
    paper = Image.new("L", (720, 640), 246)
    draw = ImageDraw.Draw(paper)
    draw.text((360, 70), "Quayside Chandlery", 25, ImageFont.load_default(44), "mm", stroke_width=1)
    font = ImageFont.load_default(26)
    draw.text((360, 130), "Receipt 20418, 14 March", 25, font, "mm")
    items = [("Mooring rope, 20 m", "38.00"), ("Brass shackle", "7.45"), ("Deck paint, 2 litres", "41.90")]
    items += [("Tide tables", "4.20"), ("Total", "91.55")]
    for row, (item, price) in enumerate(items):
        draw.text((70, 220 + 54 * row), item, 25, font, "lm")
        draw.text((650, 220 + 54 * row), price, 25, font, "rm")
    draw.text((360, 550), "Thank you, and fair winds.", 25, font, "mm")
    paper = paper.rotate(1.2, Image.Resampling.BICUBIC, fillcolor=246).filter(ImageFilter.GaussianBlur(0.6))
    grain = Image.frombytes("L", paper.size, random.Random(1).randbytes(paper.width * paper.height))
    Image.blend(paper, grain, 0.04).save(HERE / "scan.jpg", quality=70)


if __name__ == "__main__":
    make_report()
    make_scan()
