using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

// What a program's keys, pauses, random numbers and Windows console calls are rewritten to use.
public static class GraderHabits
{
    // Places in Linux's struct termios.
    const int LocalModes = 12;
    const int LineMode = 2;
    const int Timeout = 22;
    const int LeastBytes = 23;

    // The sandbox skips pauses on this clock, in their true order; see grader/sandbox/warden/filter.hpp.
    const int BootTimeClock = 7;
    const int Interrupted = 4;
    // Shorter pauses of the first thread are not worth its while.
    const int BriefMilliseconds = 200;

    public static Random Shared;
    public static Encoding OutputEncoding, InputEncoding;
    public static int WindowWidth, BufferWidth, LargestWindowWidth;
    public static int WindowHeight, BufferHeight, LargestWindowHeight;
    public static int CursorLeft, CursorTop, CursorSize;
    public static bool CursorVisible;
    public static string Title;

    static Thread firstThread;
    static int timesAsked;

    [DllImport("libc.so.6")]
    static extern int tcgetattr(int descriptor, byte[] modes);

    [DllImport("libc.so.6")]
    static extern int tcsetattr(int descriptor, int when, byte[] modes);

    [DllImport("libc.so.6")]
    static extern int clock_nanosleep(int clock, int flags, long[] length, IntPtr left);

    // Each run of a warm process starts from these.
    internal static void Start()
    {
        Shared = new Random(1);
        OutputEncoding = InputEncoding = Encoding.UTF8;
        WindowWidth = BufferWidth = 120;
        WindowHeight = BufferHeight = 30;
        LargestWindowWidth = 240;
        LargestWindowHeight = 60;
        CursorLeft = CursorTop = timesAsked = 0;
        CursorSize = 25;
        CursorVisible = true;
        Title = "";
        firstThread = Thread.CurrentThread;
    }

    // Alternates, so that a loop ends whether it waits for a key or throws keys away.
    public static bool KeyAvailable => timesAsked++ % 2 == 1;

    public static int Seed() => Shared.Next();

    public static void Clear() { }

    public static void Beep(int frequency = 0, int duration = 0) { }

    public static void SetWindowSize(int width, int height) { }

    public static void SetBufferSize(int width, int height) { }

    public static void SetCursorPosition(int left, int top) { }

    public static (int Left, int Top) GetCursorPosition() => (0, 0);

    static bool IsSkippedHere(int milliseconds) => milliseconds >= 0 &&
        (milliseconds < BriefMilliseconds || Environment.GetEnvironmentVariable("GRADER_UNWATCHED") != null);

    public static void Sleep(int milliseconds)
    {
        if (milliseconds > 0 && !(Thread.CurrentThread == firstThread && IsSkippedHere(milliseconds)))
        {
            long[] length = { milliseconds / 1000, milliseconds % 1000 * 1000000L };
            while (clock_nanosleep(BootTimeClock, 0, length, IntPtr.Zero) == Interrupted) { }
        }
        Thread.Sleep(Math.Min(milliseconds, 0)); // This is where Thread.Interrupt takes effect.
    }

    public static void Sleep(TimeSpan length) => Sleep((int)length.TotalMilliseconds);

    public static Task Delay(int milliseconds, CancellationToken token = default(CancellationToken))
    {
        if (IsSkippedHere(milliseconds) && !token.IsCancellationRequested)
        {
            return Task.CompletedTask;
        }
        var ending = new TaskCompletionSource<bool>();
        token.Register(() => ending.TrySetCanceled(token));
        new Thread(() => { Sleep(milliseconds); ending.TrySetResult(true); }) { IsBackground = true }.Start();
        return ending.Task;
    }

    public static Task Delay(TimeSpan length, CancellationToken token = default(CancellationToken))
        => Delay((int)length.TotalMilliseconds, token);

    public static ConsoleKeyInfo ReadKey(bool intercept = false)
    {
        int code = ReadByte();
        char letter = code < 0 || code == '\n' ? '\r' : (char)code;
        bool isNamed = letter <= ' ' || (letter < 128 && char.IsLetterOrDigit(letter));
        ConsoleKey key = isNamed ? (ConsoleKey)char.ToUpperInvariant(letter) : ConsoleKey.NoName;
        return new ConsoleKeyInfo(letter, key, char.IsUpper(letter), false, false);
    }

    static int ReadByte()
    {
        byte[] before = new byte[64];
        if (tcgetattr(0, before) != 0)
        {
            return Console.In.Read();
        }
        byte[] modes = (byte[])before.Clone();
        modes[LocalModes] &= byte.MaxValue ^ LineMode;
        modes[Timeout] = 0;
        modes[LeastBytes] = 1;
        tcsetattr(0, 0, modes);
        byte[] key = new byte[1];
        bool wasRead = new GraderStream(0).Read(key, 0, 1) == 1;
        tcsetattr(0, 0, before);
        return wasRead ? key[0] : -1;
    }
}
