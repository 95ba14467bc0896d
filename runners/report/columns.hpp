// Tables as plain text.
#pragma once

#include <vector>

#include "core/support/text/words.hpp"

namespace lodbench::runner {

/// A line for each row, with the columns lined up. Columns that hold nothing below the first row are left out.
Words aligned(const std::vector<Words>& rows);

/// Breaks a text at spaces into lines of at most `width`.
Words wrapped(std::string_view text, std::size_t width);

}  // namespace lodbench::runner
