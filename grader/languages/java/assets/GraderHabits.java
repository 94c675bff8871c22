package grader;

import java.util.Random;

/** What a program's pauses and random numbers are rewritten to use. */
public final class GraderHabits {
    private static final Random CHANCE = new Random(1);

    private GraderHabits() {}

    public static long seed() { return CHANCE.nextLong(); }

    public static double random() { return CHANCE.nextDouble(); }

    public static void sleep(long length) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("sleep interrupted");
        }
        Thread.yield();
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static void sleep(java.time.Duration length) throws InterruptedException { sleep(0); }
}
