#include <fmt/format.h>

#include <random>

#include "grader/intake/register.hpp"
#include "tests/intake/helpers.hpp"

namespace grader::test {
namespace {

/// What a language pack puts in the cells. No heading is needed, so each is a letter and a number.
struct LanguagePack {
    std::string participant;
    std::string submitted;
    std::string nothing;
    std::string extension;  ///< With {} for the date.
    std::string yes;
    std::string date;  ///< With {} for a day of October 2026.
};

const std::vector<LanguagePack> language_packs{
    {"Participant ", "Submitted for grading", "No submission", "Extension granted until: {}", "Yes",
     "Monday, {} October 2026, 9:04 PM"},
    {"Teilnehmer/in", "Zur Bewertung abgegeben", "Keine Abgabe", "Verlängertes Abgabeende bis: {}",
     "Ja", "Montag, {}. Oktober 2026, 21:04"},
    {"Katılımcı", "Gönderildi", "Gönderim yok", "Şu zamana kadar ek süre tanındı : {}", "Evet",
     "Pazartesi, {} Ekim 2026, 9:04 ÖS"},
    {"Участник", "Отправлено для оценивания", "Нет ответа", "Продлено до: {}", "Да",
     "понедельник, {} октября 2026, 21:04"},
    {"Participante", "Submetido", "Sem submissão", "Prazo prolongado até {}", "Sim",
     "segunda-feira, {} de outubro de 2026 às 21:04"},
    {"Osallistuja ", "Palautettu", "Ei palautusta", "Lisäaikaa myönnetty {} asti", "Kyllä",
     "maanantaina {}. lokakuuta 2026, 21.04"},
    {"參與者", "已繳交", "沒有繳交作業", "寬延繳交日期到：{}", "是",
     "2026年 10月 {}日(星期一) 21:04"},
};

}  // namespace

TEST_CASE("Moodle's worksheet is read in any language, with any optional columns", "[intake]") {
    std::mt19937 random(15);
    const auto maybe = [&] { return random() % 2 == 0; };
    const auto day = [](int number) {
        return intake::parse_moment(fmt::format("2026-10-{} 21:04", number));
    };
    for (int trial = 0; trial < 200; ++trial) {
        const LanguagePack& pack = language_packs[trial % language_packs.size()];
        const auto date = [&](int number) {
            return replace_all(pack.date, "{}", std::to_string(number));
        };
        std::vector<Strings> columns;
        const auto add = [&](bool wanted, Strings cells) {
            if (wanted) {
                cells.resize(4, cells.front());
                columns.push_back(cells);
            }
            return wanted;
        };
        const std::string& who = pack.participant;
        add(true, {who + "7", who + "8", who + "9", who + "10"});
        const bool named = add(maybe(), {"Ann Lee", "Bo Ray", "Cy Day", "Di Fox"});
        add(named && maybe(), {"1001", "1002", "", "1004"});
        add(named && maybe(), {"a@example.org", "b@example.org", "c@example.org", "d@example.org"});
        add(named && maybe(), {"Computing"});
        add(true, {pack.submitted + " - " + replace_all(pack.extension, "{}", date(19)),
                   pack.submitted, pack.submitted, pack.nothing});
        const bool overrides = add(maybe(), {maybe() ? "" : date(5)});
        add(overrides, {date(12), date(16), date(12)});
        add(overrides && maybe(), {""});
        add(overrides, {maybe() ? "" : date(26)});
        const bool groups = add(maybe(), {"Owls", "Owls", "Wrens", "Wrens"});
        const bool workflow = maybe();
        add(workflow && maybe(), {maybe() ? "" : "Em Tutor"});
        const bool scale = maybe();
        const std::size_t grade = columns.size();
        add(true, {maybe() ? "" : scale ? "Pass" : "20,00"});
        add(true, {!scale ? "20,00" : maybe() ? "Fail\nPass" : "Fail Pass"});
        add(workflow, {"Not marked", maybe() ? "Not marked" : "Released"});
        add(true, {pack.yes});
        add(true, {date(15), date(14), date(12), "-"});
        add(maybe(), {"", maybe() ? "hello" : ""});
        add(true, {"-", maybe() ? "-" : date(20)});
        add(maybe(), {"", "Good"});
        Strings lines(5);
        for (std::size_t at = 0; at < columns.size(); ++at) {
            for (std::size_t line = 0; line < lines.size(); ++line) {
                lines[line] +=
                    fmt::format("{}\"{}\"", at > 0 ? "," : "",
                                line == 0 ? "h" + std::to_string(at) : columns[at][line - 1]);
            }
        }
        INFO(join(lines, "\n"));
        const intake::Register book = intake::parse_register(join(lines, "\n"), "sheet.csv");
        const intake::Worksheet sheet = book.worksheet.value_or(intake::Worksheet{});
        REQUIRE(sheet.grade == grade);
        REQUIRE((scale ? sheet.scale : sheet.maximum) == grade + 1);
        REQUIRE(intake::sentences(book.warnings).empty());
        REQUIRE(book.people.size() == 4);
        const intake::Person& second = book.people[1];
        REQUIRE(second.id + " " + second.name == (named ? "8 Bo Ray" : "8 8"));
        REQUIRE((second.group == "Owls") == groups);
        REQUIRE(second.handed_in == day(14));
        REQUIRE(book.people[0].deadline == day(19));
        REQUIRE(second.deadline == (overrides ? day(16) : std::nullopt));
        REQUIRE_FALSE(book.people[2].deadline);
    }
}

TEST_CASE("A worksheet of one row still has its name told from its status", "[intake]") {
    const intake::Roster roster = intake::parse_roster(
        "a,b,c,d,e,f,g,h,i\n参加者7,山田 太郎,t@example.org,提出済み,,3.00,Yes,2026年 10月 13日 "
        "09:00,-\n",
        "r.csv");
    CHECK(roster.people.at(0).name == "山田 太郎");
}

TEST_CASE("Classroom's rows of dates and points are no students in any language", "[intake]") {
    CHECK(intake::parse_roster(
              "Apellidos,Nombre,Email,Lab\n,,Fecha,12 oct\n,,Puntos,3\nLee,Ann,a@example.org,\n",
              "r.csv")
              .people.size() == 1);
}

TEST_CASE("A name that a Canvas quiz has stripped of accents is not a group's", "[intake]") {
    const intake::Class found =
        class_of({{"brck_odo4102_question_5_99002_main.py", "1"}},
                 "Student,ID,Lab (1)\n\"Bräck, Odo\",4102,\n\"Fenn, Una\",4103,\n");
    CHECK(found.warnings.empty());
    CHECK(found.entries.at(0).person.name == "Bräck, Odo");
}

TEST_CASE("A teacher's own list is not taken for a worksheet", "[intake]") {
    const intake::Roster roster = intake::parse_roster(
        "ID,Name,Email,Room,Year,Status,Submitted\n"
        "student1,Ann Lee,a@example.org,A,9,done,2026-10-12 10:00\n"
        "student2,Bo Ray,b@example.org,B,9,late,2026-10-13 10:00\n",
        "r.csv");
    CHECK(roster.people.at(0).id == "student1");
}

TEST_CASE("Gradescope's lateness gives each student's deadline, by the course's clock",
          "[intake]") {
    const intake::Roster roster = intake::parse_roster(
        "Name,SID,Submission Time,Lateness (H:M:S)\nAnn Lee,N/A,2026-10-14 01:00:00 "
        "+0900,25:01:00\n",
        "r.csv");
    const intake::Person& ann = roster.people.at(0);
    CHECK(ann.id == "Ann Lee");
    CHECK(ann.handed_in == intake::parse_moment("2026-10-14 01:00"));
    CHECK(ann.deadline == intake::parse_moment("2026-10-12 23:59"));
}

}  // namespace grader::test
