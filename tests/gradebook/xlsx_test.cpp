#include <xlsxwriter.h>

#include "tests/gradebook/platform_class.hpp"

namespace grader::test {
namespace {

/// A teacher's own markbook: a cover sheet, a title, numbers for ids, real dates and formulas.
/// Some platforms write each text in its cell, and not in the workbook's shared list.
void write_markbook(const std::string& path, bool text_in_cells) {
    lxw_workbook_options options{.constant_memory = static_cast<std::uint8_t>(text_in_cells)};
    lxw_workbook* book = workbook_new_opt(path.c_str(), &options);
    worksheet_write_string(workbook_add_worksheet(book, "About"), 0, 0, "Year 9", nullptr);
    lxw_worksheet* sheet = workbook_add_worksheet(book, "Marks");
    lxw_format* date = workbook_add_format(book);
    format_set_num_format(date, "dd/mm/yyyy hh:mm");
    worksheet_write_string(sheet, 0, 0, "Autumn term", nullptr);
    lxw_col_t column = 0;
    for (const char* heading : {"ID", "Name", "Handed in", "Mark", "Doubled"}) {
        worksheet_write_string(sheet, 2, column++, heading, nullptr);
    }
    lxw_row_t row = 3;
    for (const char* name : {"Zoë Sample", "Иван Петров", "Pat Absent"}) {
        lxw_datetime time{2026, 10, static_cast<int>(row) + 9, 9, 30, 0};
        worksheet_write_number(sheet, row, 0, 998 + row, nullptr);
        worksheet_write_string(sheet, row, 1, name, nullptr);
        worksheet_write_datetime(sheet, row, 2, &time, date);
        worksheet_write_formula(sheet, row, 4, ("=D" + std::to_string(row + 1) + "*2").c_str(),
                                nullptr);
        ++row;
    }
    REQUIRE(workbook_close(book) == LXW_NO_ERROR);
}

}  // namespace

TEST_CASE_METHOD(PlatformClass,
                 "A workbook is a roster, and comes back with only its marks changed",
                 "[gradebook]") {
    const bool from_script = GENERATE(false, true);
    write_markbook(path("book.xlsx"), from_script);
    if (from_script) {  // Such a writer's links are absolute too.
        run_python(
            *this,
            "import zipfile\nwith zipfile.ZipFile('book.xlsx') as z:\n"
            "    parts = {name: z.read(name) for name in z.namelist()}\n"
            "with zipfile.ZipFile('book.xlsx', 'w') as z:\n"
            "    for name, text in parts.items():\n"
            "        text = text.replace(b'Target=\"worksheets', b'Target=\"/xl/worksheets')\n"
            "        z.writestr(name, text.replace(b'Target=\"xl', b'Target=\"/xl'))\n");
    }
    write("download.zip", zip_of({{"1001.py", adds}, {"1002.py", half_right}}));
    Strings flags = late_rule;
    flags.insert(flags.end(), {"--roster", "book.xlsx"});
    mark(flags);
    CHECK(totals() == "Zoë Sample=3 Иван Петров=2 Pat Absent=");

    const auto fill_as = [&](const std::string& name, const std::string& column) {
        return grader(
            {"export", "out", "--gradebook", "book.xlsx", "-o", name, "--column", column});
    };
    REQUIRE(fill_as("filled.xlsx", "Mark").status == 0);
    const intake::Table filled = intake::read_table(path("filled.xlsx"), {"name"});
    REQUIRE(filled.rows.size() == 3);
    CHECK(filled.rows[0].cells == Strings{"1001", "Zoë Sample", "2026-10-12 09:30:00", "3", "0"});
    CHECK(filled.rows[1].cells[3] == "1");
    CHECK(filled.rows[2].cells[3].empty());
    run_python(
        *this,
        "import zipfile\n"
        "a, b = zipfile.ZipFile('book.xlsx'), zipfile.ZipFile('filled.xlsx')\n"
        "assert sorted(a.namelist()) == sorted(b.namelist())\n"
        "changed = {name for name in a.namelist() if a.read(name) != b.read(name)}\n"
        "assert 'xl/styles.xml' not in changed and 'xl/worksheets/sheet1.xml' not in changed\n"
        "assert b'<v>3</v></c><c r=\"E4\"><f>D4*2</f>' in b.read('xl/worksheets/sheet2.xml')");

    CHECK_THAT(fill_as("other.xlsx", "Doubled").err,
               Has("book.xlsx:4:1: this cell holds a formula"));
    CHECK_THAT(fill_as("other.csv", "Mark").err, Has("name it .xlsx"));
    write("book.xlsx", read("book.xlsx").substr(0, 2000));
    CHECK_THAT(fill_as("other.xlsx", "Mark").err, Has("book.xlsx: this file is truncated"));
    CHECK_FALSE(fs::exists(path("other.xlsx")));
}

}  // namespace grader::test
