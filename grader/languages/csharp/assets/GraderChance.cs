using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>
/// Gives the rubric's values in place of drawn ones; see grader/program/chance/steer.hpp.
/// It goes straight to the C library, since Mono's file classes are slow to start.
/// </summary>
public static class GraderChance
{
    const int MostSteered = 500;
    static readonly string[] order = ReadOrder();
    static readonly string[] head = Fields(0);
    static readonly string[] numbers = Fields(1);
    static readonly string[] words = Fields(2);
    static readonly List<int> surveyed = new List<int>();
    static int numbersGiven;
    static int wordsGiven;

    [DllImport("libc")] static extern int open(string path, int flags);
    [DllImport("libc")] static extern long read(int file, byte[] bytes, long count);
    [DllImport("libc")] static extern long write(int file, byte[] bytes, long count);
    [DllImport("libc")] static extern void _exit(int status);

    public static T Draw<T>(int site, T drawn, Func<object> sample)
    {
        if (sample != null && !surveyed.Contains(site))
        {
            surveyed.Add(site);
            for (int left = int.Parse(head[0]); left > 0; left--)
            {
                Tell("s " + site + " " + Convert.ToString(sample(), CultureInfo.InvariantCulture));
            }
        }
        Tell("d " + site);
        return numbersGiven + wordsGiven < MostSteered ? (T)InsteadOf(drawn) : drawn;
    }

    static object InsteadOf(object drawn)
    {
        if (words.Length > 0 && (drawn is string || drawn is char))
        {
            return Convert.ChangeType(Word(drawn.ToString()), drawn.GetType());
        }
        if (numbers.Length > 0 && (drawn is int || drawn is long || drawn is short || drawn is byte
            || drawn is double || drawn is float || drawn is decimal))
        {
            string wanted = numbers[numbersGiven++ % numbers.Length];
            return Convert.ChangeType(double.Parse(wanted, CultureInfo.InvariantCulture), drawn.GetType());
        }
        if (head[1] == "1")
        {
            Tell("\u001eunsteered");
            _exit(0);
        }
        return drawn;
    }

    static string Word(string drawn)
    {
        string bare = drawn.TrimEnd();
        int spelling = bare == bare.ToLowerInvariant() ? 0 : bare == bare.ToUpperInvariant() ? 1 : 2;
        string wanted = words[wordsGiven * 3 % words.Length + spelling];
        if (bare.Length == 1 && wanted.Length > 1)
        {
            return drawn;
        }
        wordsGiven++;
        return wanted + drawn.Substring(bare.Length);
    }

    static string[] ReadOrder()
    {
        byte[] buffer = new byte[32768];
        int size = (int)read(open("../grader-chance", 0), buffer, buffer.Length);
        return Encoding.UTF8.GetString(buffer, 0, size).Split('\n');
    }

    static string[] Fields(int line) => order[line] == "" ? new string[0] : order[line].Split('\t');

    static void Tell(string line)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(line + "\n");
        write(3, bytes, bytes.Length);
    }
}
