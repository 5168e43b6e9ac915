SELECT path, line, cause FROM rejections ORDER BY ALL;
