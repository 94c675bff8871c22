package grader;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;

/** Gives the rubric's values in place of drawn ones; see grader/program/chance/steer.hpp. */
public final class GraderChance {
    private static final int MOST_STEERED = 500;
    private static final String[] ORDER = readOrder();
    private static final String[] HEAD = fields(0);
    private static final String[] NUMBERS = fields(1);
    private static final String[] WORDS = fields(2);
    private static final Set<Integer> SURVEYED = new HashSet<>();
    private static final StringBuilder LOG = new StringBuilder();
    private static FileOutputStream channel;
    private static int numbersGiven;
    private static int wordsGiven;

    private GraderChance() {}

    /** How many samples to take of this site now. */
    public static int wanted(int site) {
        return SURVEYED.add(site) ? Integer.parseInt(HEAD[0]) : 0;
    }

    public static void sample(int site, Object value) {
        LOG.append("s ").append(site).append(' ').append(String.valueOf(value).trim()).append('\n');
    }

    public static int draw(int site, int drawn) { return (Integer) insteadOf(site, drawn); }

    public static long draw(int site, long drawn) { return (Long) insteadOf(site, drawn); }

    public static double draw(int site, double drawn) { return (Double) insteadOf(site, drawn); }

    public static char draw(int site, char drawn) { return (Character) insteadOf(site, drawn); }

    @SuppressWarnings("unchecked")
    public static <T> T draw(int site, T drawn) {
        return (T) insteadOf(site, drawn);
    }

    private static Object insteadOf(int site, Object drawn) {
        tell(LOG.append("d ").append(site).append('\n').toString());
        LOG.setLength(0);
        if (numbersGiven + wordsGiven >= MOST_STEERED) {
            return drawn;
        }
        if (WORDS.length > 0 && drawn instanceof String) {
            return word((String) drawn);
        }
        if (WORDS.length > 0 && drawn instanceof Character) {
            return word(drawn.toString()).charAt(0);
        }
        if (NUMBERS.length > 0 && drawn instanceof Number) {
            double wanted = Double.parseDouble(NUMBERS[numbersGiven++ % NUMBERS.length]);
            if (drawn instanceof Integer) {
                return (int) wanted;
            }
            if (drawn instanceof Long) {
                return (long) wanted;
            }
            return wanted;
        }
        if (HEAD[1].equals("1")) {
            tell("\u001eunsteered\n");
            Runtime.getRuntime().halt(0);
        }
        return drawn;
    }

    private static String word(String drawn) {
        String bare = drawn.stripTrailing();
        int spelling = bare.equals(bare.toLowerCase()) ? 0
            : bare.equals(bare.toUpperCase())          ? 1
                                                       : 2;
        String wanted = WORDS[wordsGiven * 3 % WORDS.length + spelling];
        if (bare.length() == 1 && wanted.length() > 1) {
            return drawn;
        }
        wordsGiven++;
        // Beginners compare strings with ==, which works on literals.
        return wanted.concat(drawn.substring(bare.length())).intern();
    }

    private static String[] readOrder() {
        try (FileInputStream order = new FileInputStream("../grader-chance")) {
            return new String(order.readAllBytes(), "UTF-8").split("\n", -1);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static String[] fields(int line) {
        return ORDER[line].isEmpty() ? new String[0] : ORDER[line].split("\t");
    }

    private static void tell(String lines) {
        try {
            if (channel == null) {
                channel = new FileOutputStream("/proc/self/fd/3", true);
            }
            channel.write(lines.getBytes("UTF-8"));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
