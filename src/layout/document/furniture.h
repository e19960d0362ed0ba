#pragma once

#include "layout/document/page_numbers.h"
