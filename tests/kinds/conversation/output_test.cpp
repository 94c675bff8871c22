#include "tests/support/catch.hpp"
#include "tests/support/marks.hpp"
#include "tests/support/short_rubric.hpp"

namespace grader::test {

TEST_CASE("a wrong sum costs its own mark, and not those that follow from it", "[output]") {
    const auto [price, offer, receipt,
                missed] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {"9.5", "cost * 0.1", "print('Cost', cost, '\\nSaving', -off, '\\nPay', cost - off)", ""},
        {"9.5", "cost * 0.1", "print('That makes', cost - off)", "shown"},
        {"9.25", "cost * 0.1", "print('Cost', cost, '\\nSaving', off, '\\nPay', cost - off)",
         "cost"},
        {"9.5", "cost * 0.2", "print('Cost', cost, '\\nSaving', off, '\\nPay', cost - off)",
         "offer again"},
        {"9.5", "cost * 0.1", "print('Cost', cost, '\\nSaving', off, '\\nPay', cost)", "offer"},
        {"9.5", "0", "print('Total', cost)", "offer again"},
        {"9.5", "cost * 0.1", "", "cost? offer? again? shown"},
    }));
    CAPTURE(price, offer, receipt);
    const std::string program = "n = int(input('Tickets? '))\ncost = n * " + price +
                                "\noff = " + offer + " if n >= 6 else 0\n" + receipt + "\n";
    CHECK(mark_by_criteria(
              Workspace(), {"a.py", program},
              {"id: cost, works_out: cost, once: sums",
               "id: offer, given: {tickets: 6}, works_out: [discount, total], once: sums",
               "id: again, given: {tickets: 7}, works_out: [discount, total], once: sums",
               "id: shown, given: {tickets: 6}, shows: {discount: any, total: any}"},
              "inputs: {tickets: {usually: 3}}\nvalues:\n"
              "  cost: {is: tickets * 9.50}\n"
              "  discount: {labelled: [discount, saving], is: 10% * cost if tickets >= 6}\n"
              "  total: {labelled: [total, pay], is: cost - discount}\n")
              .missed == missed);
}

TEST_CASE("a quiz's verdicts and percentage are its own", "[output]") {
    const std::string quiz =
        "score = 1\nfor question, answer in (('France', 'Paris'), ('Peru', 'Lima')):\n"
        "    if input('Capital of ' + question + '? ') == answer:\n"
        "        print('Boom')\n        score += 1\n"
        "    else:\n        print('Alas')\n"
        "print('Score', score)\nprint(score * 25, '%')\n"
        "print('Gold' if score > 2 else 'Tin')\nif score == 2: print('Gold')\n";
    CHECK(mark_by_criteria(
              Workspace(), {"a.py", quiz},
              {"id: right, given: {france: Paris}, says: right, unlike: {france: Lyon}",
               "id: wrong, given: {france: Lyon}, says: wrong, unlike: {france: Paris}",
               "id: unknown, given: {france: Lyon}, says: wrong",
               "id: told, given: {france: Lyon}, shows: Paris", "id: score, shows: {score: 2}",
               "id: share, works_out: percentage", "id: award, works_out: award",
               "id: both, given: {peru: Quito}, works_out: award"},
              "inputs: {france: {usually: Paris}, peru: {usually: Lima}}\n"
              "values: {score: score, percentage: {is: score / 4 * 100}, "
              "award: {is: {Gold: score > 2, Tin: otherwise}}}\n")
              .missed == "unknown? told score both");
}

TEST_CASE("money may be in either unit, and a name stands for the player", "[output]") {
    CHECK(mark_by_criteria(
              Workspace(),
              {"a.py",
               "name = input('Your name? ')\ninput('Coin: ')\nprint('Change: £1.35')\n"
               "print('Price: 65p')\nprint('20\\n5')\nprint(name, 'has 3 and the cpu has 4')\n"},
              {"id: pence, shows: {change: 135}", "id: pounds, shows: {price: 0.65}",
               "id: other, shows: {price: 6.5}", "id: name, shows: {player: 3, computer: 4}",
               "id: twice, in_order: [20, 20, 5]"},
              "inputs: {coin: {usually: 200}}\n")
              .missed == "other twice");
}

TEST_CASE("exact text, counts and saved files are judged in a conversation", "[output]") {
    const std::string log =
        "open('log.txt', 'a').write(input('Place: ') + '\\n')\n"
        "print('So far:', open('log.txt').read().replace('\\n', ', ').upper())\n";
    CHECK(mark_by_criteria(
              Workspace(), {"a.py", log},
              {"id: upper, exactly: 'PARK,'", "id: mixed, exactly: Park",
               "id: once, times: {Park: 1}", "id: twice, times: {Park: 2}",
               "id: kept, after: {place: Hill}, in_order: [Hill, Park]", "id: fresh, shows: Hill",
               "id: saved, given: {place: Bay}, writes: {log.txt: Bay}",
               "id: layout, given: {place: Bay}, writes: {log.txt: bay}"},
              "inputs: {place: {usually: Park}}\n")
              .missed == "mixed twice fresh layout");
}

TEST_CASE("showing the draw is no verdict on a round", "[output]") {
    const std::string game =
        "import random\nmine = input('Move: ')\nits = random.choice(['rock', 'paper'])\n"
        "print('I chose', its)\nif mine == its: print('A tie')\n"
        "elif mine == 'rock': print('Winner: computer')\n";
    CHECK(mark_by_criteria(Workspace(), {"a.py", game},
                           {"id: tie, chance: rock, says: drawn, never_says: [won, lost]",
                            "id: loss, chance: paper, says: lost, never_says: won",
                            "id: win, chance: rock, given: {move: paper}, says: won, "
                            "unlike: {chance: paper, given: {move: rock}}"},
                           "inputs: {move: {usually: rock}}\n")
              .missed == "win");
}

TEST_CASE("a change is judged from where the program started", "[output]") {
    const std::string counter =
        GENERATE("print('Lives:', 9 - lost)", "print('Wrong guesses:', lost)");
    const std::string game =
        "lost = 0\nwhile True:\n    " + counter + "\n    lost += input('Letter: ') not in 'ab'\n";
    CHECK(mark_by_criteria(Workspace(), {"a.py", game},
                           {"id: miss, given: {letter: [z, q]}, changes: {lives: -1}",
                            "id: hit, given: {letter: [z, a]}, changes: {lives: 0}",
                            "id: repeat, given: {letter: [z, z]}, changes: {lives: 0}",
                            "id: unseen, given: {letter: [z, q]}, changes: {coins: 1}"},
                           "inputs: {letter: {usually: e}}\n")
              .missed == "repeat unseen?");
}

TEST_CASE("a report and its file are compared with the reference's, in another layout",
          "[output]") {
    const std::string reading =
        "rows = [line.strip().split(',') for line in open('marks.csv')][1:]\n"
        "mean = sum(int(mark) for _, mark in rows) / len(rows)\n";
    const Workspace space;
    space.write("model.py", reading +
                                "rows.sort(key=lambda row: row[1])\nprint('Name Mark')\n"
                                "for row in rows: print(*row)\nprint(f'Average: {mean:.2f}')\n"
                                "open('out.txt', 'w').write('\\n'.join(map(','.join, rows)))\n");
    const std::string answer =
        reading +
        "for name, mark in rows: print(mark, 'for', name, 'LOW' * (int(mark) < 60))\n"
        "print('The mean is', mean)\n"
        "open('out.txt', 'w').write(str(dict(rows)))\n";
    CHECK(mark_by_criteria(
              space, {"a.py", answer},
              {"id: mean, shows: {average: reference}", "id: rows, rows: reference",
               "id: sorted, in_order: reference", "id: saved, in_file: out.txt, rows: reference",
               "id: unsaved, in_file: out.dat, shows: Ben",
               "id: flags, shows: {low: Ben}, never_shows: {low: [Asha, Cy]}",
               "id: flagged, never_shows: {low: Ben}", "id: places, decimals: {average: 2}"},
              "reference: model.py\n"
              "files: {marks.csv: \"name,mark\\nAsha,72\\nBen,55\\nCy,99\\n\"}\n")
              .missed == "sorted unsaved flagged places");
}

TEST_CASE("a wrong output key is refused with its cure", "[output]") {
    const auto [check, top, cure] = GENERATE(table<std::string, std::string, std::string>({
        {"says: win", "", "use one of too_low"},
        {"says: something", "", "add `unlike`"},
        {"shows: {total: reference}", "", "model solution"},
        {"rows: [Asha, 72]", "", "brackets of its own"},
        {"masked: a1_", "", "each hidden letter"},
        {"works_out: total", "", "a formula"},
        {"works_out: total", "values: {total: {is: cots * 2}}", "cots"},
        {"works_out: total", "values: {total: {is: (1 + 2}}", "never closed"},
    }));
    const Finished run = ShortRubric({check}, top).grader({"verify", "rubric.yaml"});
    CHECK(run.status != 0);
    CHECK_THAT(run.err, Has(cure));
}

}  // namespace grader::test
