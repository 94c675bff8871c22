using System;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>
/// Reads and sets a program's variables. See grader/program/probe/signals.hpp for orders and events.
/// It goes straight to the C library, since Mono's file classes are slow to start.
/// </summary>
public static class GraderProbe
{
    const int MostEvents = 4000;
    static readonly byte[] buffer = new byte[4096];
    static readonly int orderFile = open("../grader-order", 0);
    static string[] order;
    static string last;
    static bool holding;
    static bool wasSet;
    static int events;

    [DllImport("libc")] static extern int open(string path, int flags);
    [DllImport("libc")] static extern long read(int file, byte[] bytes, long count);
    [DllImport("libc")] static extern long pread(int file, byte[] bytes, long count, long offset);
    [DllImport("libc")] static extern long write(int file, byte[] bytes, long count);

    /// <summary>Reports the values if they have changed. True if the caller is to set them.</summary>
    public static bool Look(params object[] values)
    {
        ReadOrder();
        string seen = "";
        foreach (object value in values)
        {
            seen += "\t" + Encode(value);
        }
        string mode = order[0];
        holding = mode == "a" && (holding || (last != null && last != seen));
        bool once = last == null || (mode == "s" && !wasSet);
        wasSet = mode == "s";
        bool set = order.Length > 2 && (mode == "h" || mode == "c" || holding || once);
        if (set)
        {
            seen = "\t" + string.Join("\t", order, 2, order.Length - 2);
        }
        if (last != seen)
        {
            last = seen;
            Tell("v\t" + seen);
        }
        return set;
    }

    /// <summary>What a slot is to be set to, in the type that it has.</summary>
    public static T Value<T>(int slot, T old)
    {
        string text = order[slot + 2].Substring(1);
        if (old is bool)
        {
            return (T)(object)(text == "1");
        }
        if (old is Enum)
        {
            return (T)Enum.Parse(typeof(T), text);
        }
        return old is IConvertible ? (T)Convert.ChangeType(text, typeof(T)) : old;
    }

    /// <summary>In a run that is for calls: waits until the grader asks for the next.</summary>
    public static bool Asked()
    {
        ReadOrder();
        if (order[0] != "c")
        {
            return false;
        }
        Console.Out.Flush();
        if (read(0, buffer, buffer.Length) <= 0)
        {
            Environment.Exit(0);
        }
        last = null;
        events = 0;
        return true;
    }

    public static bool Wants(string name)
    {
        return order[1] == name;
    }

    public static void Entered(string name)
    {
        Tell("e\t" + name);
    }

    public static T Gives<T>(string name, T value)
    {
        Tell("r\t" + name + "\t" + Encode(value));
        return value;
    }

    static string Encode(object value)
    {
        if (value == null)
        {
            return "n";
        }
        if (value is bool)
        {
            return (bool)value ? "b1" : "b0";
        }
        bool whole = value is int || value is long || value is short || value is byte;
        string text = value is IConvertible ? value.ToString() : "object";
        return (whole ? "i" : "s") + text.Replace('\t', ' ').Replace('\n', ' ');
    }

    static void ReadOrder()
    {
        int size = (int)pread(orderFile, buffer, buffer.Length, 0);
        order = Encoding.UTF8.GetString(buffer, 0, size).Split('\t');
    }

    static void Tell(string line)
    {
        if (++events <= MostEvents)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(line + "\n");
            write(3, bytes, bytes.Length);
        }
    }
}
