// The part of PDFium's C interface that Bifolio calls. The library is published without headers, so
// tests/test_pdfium_interface.py holds these declarations to the bindings that come with it.
#pragma once

#include <cstddef>

namespace bifolio::pdf::pdfium {

struct Action;
struct Annotation;
struct Attachment;
struct Attribute;
struct AttributeValue;
struct Bitmap;
struct Bookmark;
struct ClipPath;
struct Destination;
struct Document;
struct Element;
struct Font;
struct Form;
struct GlyphPath;
struct Link;
struct Mark;
struct Object;
struct Page;
struct Segment;
struct TextPage;
struct Tree;

struct Matrix {
  float a, b, c, d, e, f;
};

struct Position {
  float x, y;
};

struct Rect {
  float left, top, right, bottom;
};

struct QuadPoints {
  float x1, y1, x2, y2, x3, y3, x4, y4;
};

struct Writer {
  int version;
  int (*write)(Writer*, const void* bytes, unsigned long size);
};

struct ImageMetadata {
  unsigned width, height;
  float horizontal_dpi, vertical_dpi;
  unsigned bits_per_pixel;
  int colorspace, marked_content_id;
};

// Every callback is optional, and reading needs none.
struct FormCallbacks {
  int version;
  void* callbacks[34];
};

enum : int { kErrorPassword = 4, kErrorSecurity = 5 };
enum : int { kObjectText = 1, kObjectPath = 2, kObjectImage = 3, kObjectShading = 4, kObjectForm = 5 };
enum : int { kSegmentLine = 0, kSegmentCurve = 1, kSegmentMove = 2 };
enum : int { kBitmapGray = 1, kBitmapBgr = 2 };
enum : int { kRenderAnnotations = 0x01 };
enum : int { kAnnotationLink = 2, kAnnotationFreeText = 3, kAnnotationLine = 4, kAnnotationSquare = 5 };
enum : int { kAnnotationCircle = 6, kAnnotationPolygon = 7, kAnnotationHighlight = 9 };
enum : int { kAnnotationStrikeOut = 12, kAnnotationStamp = 13, kAnnotationInk = 15, kAnnotationPopup = 16 };
enum : int { kAnnotationFile = 17, kAnnotationWidget = 20, kAnnotationWatermark = 24 };
enum : int { kFlagHidden = 0x02, kFlagNoView = 0x20 };
enum : int { kFlattenAsShown = 0, kFlattened = 1 };
enum : int { kSaveDecrypted = 4 };
enum : int { kFieldCheckBox = 2, kFieldRadio = 3, kFieldCombo = 4, kFieldList = 5, kFieldText = 6 };
enum : int { kFieldSignature = 7 };
enum : int { kActionUri = 3 };
enum : int { kFormTypeXfa = 2 };

extern "C" {

void FPDF_InitLibrary();
unsigned long FPDF_GetLastError();
Document* FPDF_LoadMemDocument64(const void* bytes, size_t size, const char* password);
void FPDF_CloseDocument(Document*);
int FPDF_DocumentHasValidCrossReferenceTable(Document*);
int FPDF_SaveAsCopy(Document*, Writer*, unsigned long flags);
Document* FPDF_CreateNewDocument();
int FPDF_ImportPagesByIndex(Document* to, Document* from, const int* pages, unsigned long count, int index);
int FPDF_GetPageCount(Document*);
int FPDF_GetFormType(Document*);
int FPDFDoc_GetAttachmentCount(Document*);
unsigned long FPDF_GetMetaText(Document*, const char* key, void* utf16, unsigned long size);
unsigned long FPDF_GetPageLabel(Document*, int index, void* utf16, unsigned long size);

Bookmark* FPDFBookmark_GetFirstChild(Document*, Bookmark*);
Bookmark* FPDFBookmark_GetNextSibling(Document*, Bookmark*);
unsigned long FPDFBookmark_GetTitle(Bookmark*, void* utf16, unsigned long size);
Destination* FPDFBookmark_GetDest(Document*, Bookmark*);
int FPDFDest_GetDestPageIndex(Document*, Destination*);

Page* FPDF_LoadPage(Document*, int index);
void FPDF_ClosePage(Page*);
int FPDF_GetPageBoundingBox(Page*, Rect*);
int FPDFPage_GetRotation(Page*);
int FPDFPage_CountObjects(Page*);
Object* FPDFPage_GetObject(Page*, int index);
int FPDFPage_RemoveObject(Page*, Object*);
int FPDFPage_Flatten(Page*, int usage);

Bitmap* FPDFBitmap_CreateEx(int width, int height, int format, void* pixels, int stride);
int FPDFBitmap_GetFormat(Bitmap*);
int FPDFBitmap_GetWidth(Bitmap*);
int FPDFBitmap_GetHeight(Bitmap*);
int FPDFBitmap_GetStride(Bitmap*);
void* FPDFBitmap_GetBuffer(Bitmap*);
void FPDFBitmap_Destroy(Bitmap*);
void FPDF_RenderPageBitmapWithMatrix(Bitmap*, Page*, const Matrix*, const Rect* clip, int flags);

int FPDFPageObj_GetType(Object*);
int FPDFPageObj_GetBounds(Object*, float* left, float* bottom, float* right, float* top);
int FPDFPageObj_GetMatrix(Object*, Matrix*);
int FPDFPageObj_GetFillColor(Object*, unsigned* red, unsigned* green, unsigned* blue, unsigned* alpha);
int FPDFPageObj_GetStrokeColor(Object*, unsigned* red, unsigned* green, unsigned* blue, unsigned* alpha);
int FPDFPageObj_GetStrokeWidth(Object*, float*);
int FPDFPageObj_SetIsActive(Object*, int active);
Object* FPDFPageObj_CreateTextObj(Document*, Font*, float size);
void FPDFPageObj_Destroy(Object*);
int FPDFFormObj_CountObjects(Object*);
Object* FPDFFormObj_GetObject(Object*, unsigned long index);

int FPDFPageObj_GetMarkedContentID(Object*);
int FPDFPageObj_CountMarks(Object*);
Mark* FPDFPageObj_GetMark(Object*, unsigned long index);
int FPDFPageObjMark_GetParamValueType(Mark*, const char* key);
int FPDFPageObjMark_GetParamStringValue(Mark*, const char* key, char16_t* value, unsigned long size,
                                        unsigned long* needed);
int FPDFPageObjMark_GetName(Mark*, char16_t* name, unsigned long size, unsigned long* needed);

ClipPath* FPDFPageObj_GetClipPath(Object*);
int FPDFClipPath_CountPaths(ClipPath*);
int FPDFClipPath_CountPathSegments(ClipPath*, int path);
Segment* FPDFClipPath_GetPathSegment(ClipPath*, int path, int index);

int FPDFPath_GetDrawMode(Object*, int* fill, int* stroke);
int FPDFPath_CountSegments(Object*);
Segment* FPDFPath_GetPathSegment(Object*, int index);
int FPDFPathSegment_GetPoint(Segment*, float* x, float* y);
int FPDFPathSegment_GetType(Segment*);

int FPDFImageObj_GetImagePixelSize(Object*, unsigned* width, unsigned* height);
Bitmap* FPDFImageObj_GetBitmap(Object*);
int FPDFImageObj_GetImageMetadata(Object*, Page*, ImageMetadata*);
int FPDFImageObj_GetImageFilterCount(Object*);
unsigned long FPDFImageObj_GetImageFilter(Object*, int index, void* name, unsigned long size);
unsigned long FPDFImageObj_GetImageDataDecoded(Object*, void* bytes, unsigned long size);
unsigned long FPDFImageObj_GetImageDataRaw(Object*, void* bytes, unsigned long size);

Font* FPDFTextObj_GetFont(Object*);
int FPDFTextObj_GetFontSize(Object*, float*);
int FPDFTextObj_GetTextRenderMode(Object*);
size_t FPDFFont_GetBaseFontName(Font*, char* name, size_t size);
size_t FPDFFont_GetFamilyName(Font*, char* name, size_t size);
int FPDFFont_GetFlags(Font*);
int FPDFFont_GetIsEmbedded(Font*);
GlyphPath* FPDFFont_GetGlyphPath(Font*, unsigned unicode, float size);
int FPDFGlyphPath_CountGlyphSegments(GlyphPath*);
Segment* FPDFGlyphPath_GetGlyphPathSegment(GlyphPath*, int index);

TextPage* FPDFText_LoadPage(Page*);
void FPDFText_ClosePage(TextPage*);
int FPDFText_CountChars(TextPage*);
unsigned FPDFText_GetUnicode(TextPage*, int index);
Object* FPDFText_GetTextObject(TextPage*, int index);
int FPDFText_IsGenerated(TextPage*, int index);
int FPDFText_IsHyphen(TextPage*, int index);
int FPDFText_HasUnicodeMapError(TextPage*, int index);
int FPDFText_GetCharOrigin(TextPage*, int index, double* x, double* y);
int FPDFText_GetCharBox(TextPage*, int index, double* left, double* right, double* bottom, double* top);
int FPDFText_GetLooseCharBox(TextPage*, int index, Rect*);

int FPDFPage_GetAnnotCount(Page*);
Annotation* FPDFPage_GetAnnot(Page*, int index);
void FPDFPage_CloseAnnot(Annotation*);
int FPDFAnnot_GetSubtype(Annotation*);
int FPDFAnnot_GetFlags(Annotation*);
int FPDFAnnot_SetFlags(Annotation*, int flags);
int FPDFPage_RemoveAnnot(Page*, int index);
int FPDFAnnot_GetObjectCount(Annotation*);
size_t FPDFAnnot_CountAttachmentPoints(Annotation*);
int FPDFAnnot_GetAttachmentPoints(Annotation*, size_t index, QuadPoints*);
int FPDFAnnot_GetLine(Annotation*, Position* start, Position* end);
unsigned long FPDFAnnot_GetInkListCount(Annotation*);
unsigned long FPDFAnnot_GetInkListPath(Annotation*, unsigned long index, Position* points,
                                       unsigned long size);
int FPDFAnnot_GetNumberValue(Annotation*, const char* key, float* value);
Attachment* FPDFAnnot_GetFileAttachment(Annotation*);
unsigned long FPDFAttachment_GetName(Attachment*, char16_t* name, unsigned long size);
int FPDFAnnot_HasKey(Annotation*, const char* key);
int FPDFAnnot_GetRect(Annotation*, Rect*);
unsigned long FPDFAnnot_GetStringValue(Annotation*, const char* key, char16_t* text, unsigned long size);
Link* FPDFAnnot_GetLink(Annotation*);
Action* FPDFLink_GetAction(Link*);
unsigned long FPDFAction_GetType(Action*);
unsigned long FPDFAction_GetURIPath(Document*, Action*, void* bytes, unsigned long size);

Form* FPDFDOC_InitFormFillEnvironment(Document*, FormCallbacks*);
void FPDFDOC_ExitFormFillEnvironment(Form*);
void FORM_OnAfterLoadPage(Page*, Form*);
void FORM_OnBeforeClosePage(Page*, Form*);
void FPDF_FFLDraw(Form*, Bitmap*, Page*, int left, int top, int width, int height, int turns, int flags);
int FPDFAnnot_GetFormFieldType(Form*, Annotation*);
int FPDFAnnot_GetFormFieldFlags(Form*, Annotation*);
unsigned long FPDFAnnot_GetFormFieldValue(Form*, Annotation*, char16_t* text, unsigned long size);
int FPDFAnnot_GetOptionCount(Form*, Annotation*);
int FPDFAnnot_IsOptionSelected(Form*, Annotation*, int index);
unsigned long FPDFAnnot_GetOptionLabel(Form*, Annotation*, int index, char16_t* text, unsigned long size);

Tree* FPDF_StructTree_GetForPage(Page*);
void FPDF_StructTree_Close(Tree*);
int FPDF_StructTree_CountChildren(Tree*);
Element* FPDF_StructTree_GetChildAtIndex(Tree*, int index);
unsigned long FPDF_StructElement_GetType(Element*, void* utf16, unsigned long size);
unsigned long FPDF_StructElement_GetRawType(Element*, char16_t* type, size_t size);
unsigned long FPDF_StructElement_GetAltText(Element*, void* utf16, unsigned long size);
unsigned long FPDF_StructElement_GetActualText(Element*, void* utf16, unsigned long size);
int FPDF_StructElement_CountChildren(Element*);
Element* FPDF_StructElement_GetChildAtIndex(Element*, int index);
int FPDF_StructElement_GetChildMarkedContentID(Element*, int index);
int FPDF_StructElement_GetAttributeCount(Element*);
Attribute* FPDF_StructElement_GetAttributeAtIndex(Element*, int index);
AttributeValue* FPDF_StructElement_Attr_GetValue(Attribute*, const char* name);
int FPDF_StructElement_Attr_GetNumberValue(AttributeValue*, float*);

}  // extern "C"

}  // namespace bifolio::pdf::pdfium
