package grader;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** What a program's pauses and random numbers are rewritten to use. */
public final class GraderHabits {
    private static final Random CHANCE = new Random(1);
    /** When each sleeping thread's pause ends, in milliseconds. */
    private static final Map<Thread, Long> ENDS = new HashMap<>();
    private static long now;

    private GraderHabits() {}

    /** Stands for the `TimeUnit` before `sleep`. */
    public static final class In {
        private final TimeUnit unit;

        public In(TimeUnit unit) { this.unit = unit; }

        public void sleep(long length) throws InterruptedException {
            GraderHabits.sleep(unit.toMillis(length));
        }
    }

    public static long seed() { return CHANCE.nextLong(); }

    public static double random() { return CHANCE.nextDouble(); }

    /**
     * Pauses are measured on a clock that jumps to the end of the earliest when no thread can run.
     * One that reads input counts as running, so a timer fires only if the program waits for it.
     */
    public static void sleep(long length) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("sleep interrupted");
        }
        Thread self = Thread.currentThread();
        long start = System.nanoTime();
        synchronized (ENDS) {
            long end = now + length;
            ENDS.put(self, end);
            try {
                // Another thread may be waiting for this one in a busy loop, so real time counts.
                while (end > now && !(end == Collections.min(ENDS.values()) && othersRest())
                    && (System.nanoTime() - start) / 1_000_000 < Math.max(length, 1000)) {
                    ENDS.wait(2);
                }
                now = Math.max(now, end);
            } finally {
                ENDS.remove(self);
            }
        }
    }

    private static boolean othersRest() {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
            Thread.State state = threads[i].getState();
            if ((state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED)
                && !ENDS.containsKey(threads[i]) && !threads[i].getName().equals("DestroyJavaVM")) {
                return false;
            }
        }
        return true;
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static void sleep(java.time.Duration length) throws InterruptedException {
        sleep(length.toMillis());
    }
}
