package grader;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Runs one program again and again in one JVM, each time with new classes and new streams.
 * grader/languages/java/reruns.hpp says which programs may be run so.
 */
final class GraderReruns {
    /** What abandoned runs still hold must fit in the heap's allowance. */
    private static final long MOST_BYTES_HELD = 12 << 20;

    /** Read before any of them runs, so that a run cannot put other code in their place. */
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    private static final Pattern OBJECTS_NUMBER = Pattern.compile("@[0-9a-f]{5,8}\\b");

    private static String[] words;

    private GraderReruns() {}

    static native void awaitRun(int lastStatus);

    private static native boolean isAbandoned();

    /** Never returns. A crash, or `System.exit`, ends the JVM as it would any other. */
    static void serve(String[] given) throws IOException {
        readClasses(new File(System.getProperty("java.class.path")), "");
        System.load("/warm.so");
        words = given;
        serveRuns();
    }

    private static void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                readClasses(file, prefix + file.getName() + ".");
                continue;
            }
            try (InputStream bytes = new FileInputStream(file)) {
                CLASS_FILES.put(prefix + file.getName(), bytes.readAllBytes());
            }
        }
    }

    private static void serveRuns() {
        for (;;) {
            awaitRun(0);
            System.setIn(new BufferedInputStream(new Keyboard()));
            System.setOut(printer(FileDescriptor.out));
            System.setErr(printer(FileDescriptor.err));
            try {
                GraderLauncher.run(words, new NewClasses());
            } catch (Throwable error) {
                new GraderLauncher().uncaughtException(Thread.currentThread(), error);
            }
        }
    }

    private static boolean holdsTooMuch() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > MOST_BYTES_HELD) {
            runtime.gc();
        }
        return runtime.totalMemory() - runtime.freeMemory() > MOST_BYTES_HELD;
    }

    private static PrintStream printer(FileDescriptor descriptor) {
        FileOutputStream screen = new FileOutputStream(descriptor) {
            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                String text = new String(bytes, start, length, StandardCharsets.ISO_8859_1);
                // It would differ in each run. One that falls asleep is done again in a new JVM.
                while (text.contains("@") && OBJECTS_NUMBER.matcher(text).find()) {
                    LockSupport.park();
                }
                super.write(bytes, start, length);
            }

            @Override
            public void close() {}
        };
        return new PrintStream(new BufferedOutputStream(screen), true, StandardCharsets.UTF_8);
    }

    /**
     * No more of an abandoned run's code may run, so later runs are served from within its read.
     */
    private static final class Keyboard extends FileInputStream {
        Keyboard() { super(FileDescriptor.in); }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            try {
                return super.read(bytes, start, length);
            } finally {
                if (isAbandoned()) {
                    if (holdsTooMuch()) {
                        Runtime.getRuntime().halt(0);
                    }
                    serveRuns();
                }
            }
        }

        @Override
        public void close() {}
    }

    private static final class NewClasses extends ClassLoader {
        NewClasses() { super(getPlatformClassLoader()); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = CLASS_FILES.get(name + ".class");
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
