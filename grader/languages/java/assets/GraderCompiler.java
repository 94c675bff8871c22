package grader;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Keeps javac warm; see WarmCompiler in grader/languages/common/tools.hpp. */
final class GraderCompiler {
    private static final int REFUSED = 101;

    private GraderCompiler() {}

    public static void main(String[] words) throws IOException {
        if (System.getenv("GRADER_WARM") == null) {
            System.exit(compile());
        }
        System.load("/warm.so");
        for (int status = 0; status == 0 || status == REFUSED;) {
            GraderReruns.awaitRun(status);
            status = compile();
        }
        System.exit(2);
    }

    private static int compile() throws IOException {
        String[] arguments = Files.readString(Paths.get("../grader/arguments.txt")).split("\n");
        PrintWriter errors = new PrintWriter(System.err);
        int status = com.sun.tools.javac.Main.compile(arguments, errors);
        errors.flush();
        return status == 1 ? REFUSED : status;
    }
}
