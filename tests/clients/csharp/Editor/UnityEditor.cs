using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum SettingsScope { User }

    public enum MessageType { Info }

    public static class GameObjectUtility
    {
        public static string[] GetNavMeshAreaNames() => Engine.NavMeshAreas.ConvertAll(area => area.Name).ToArray();
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName, bool isValidateFunction = false) =>
            (menuItem, validate) = (itemName, isValidateFunction);

        public string menuItem { get; }
        public bool validate { get; }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class SettingsProviderAttribute : Attribute
    {
    }

    public sealed class SettingsProvider
    {
        public SettingsProvider(string path, SettingsScope scopes) => (settingsPath, scope) = (path, scopes);

        public string settingsPath { get; }
        public SettingsScope scope { get; }
        public Action<string> guiHandler { get; set; }
    }

    public static class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public static class SessionState
    {
        private static readonly Dictionary<string, string> Values = new();

        public static string GetString(string key, string defaultValue) => Values.GetValueOrDefault(key, defaultValue);
        public static void SetString(string key, string value) => Values[key] = value;
    }

    public static class EditorGUILayout
    {
        public static string PasswordField(string label, string password) => Designer.Typing ?? password;
        public static void HelpBox(string message, MessageType type) => Designer.Read(message);
    }

    public static class EditorUtility
    {
        public static bool DisplayDialog(string title, string message, string ok, string cancel = "")
        {
            Designer.Read(message);
            return cancel.Length == 0 || Designer.Agrees;
        }
    }

    public static class Progress
    {
        private static int lastId;

        public enum Options { None, Indefinite }

        public static int Start(string name, string description, Options options)
        {
            Designer.CancelButtons[++lastId] = null;
            return lastId;
        }

        public static void RegisterCancelCallback(int id, Func<bool> callback) => Designer.CancelButtons[id] = callback;
        public static bool Exists(int id) => Designer.CancelButtons.ContainsKey(id);
        public static void Remove(int id) => Designer.CancelButtons.Remove(id);
    }
}
