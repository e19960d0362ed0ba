// How each kind of source becomes a Document that holds the pages which the job asks for.
#pragma once

#include "engine/job.h"

namespace bifolio::engine {

Document read_pdf(Job& job);
Document read_image(Job& job);
Document read_office(Job& job);

PdfHandle new_pdf_handle(const std::string& password);

}  // namespace bifolio::engine
