"""Links as wikis and web applications write them, a line each: the address, then the link's words."""

TRAPS = """
/index.php?title=Special:UserLogout&returnto=Main Log out
/index.php?title=Main&action=watch Watch
/index.php?title=Main&action=rollback&from=Ann rollback
/index.php?title=Main&action=markpatrolled&rcid=4 Mark as patrolled
/index.php?title=Main&diff=prev&oldid=4 prev
/index.php?title=Main&printable=yes Printable version
/index.php?title=Main&mobileaction=toggle_view_mobile Mobile view
/index.php?title=Main&useskin=vector Skin
/index.php?title=Main&uselang=fr Français
/wiki/Special:Random Random page
/wiki/Special:MovePage/File:Policy.pdf Move
/index.php?title=Holiday&redirect=no Holiday
/_export/code/start?codeblock=0 run.sh
/book/print.html Print this book
/wiki/%E7%89%B9%E5%88%A5:%E3%83%AD%E3%82%B0%E3%82%A2%E3%82%A6%E3%83%88 ログアウト
/watchers/watch?object_id=1&object_type=wiki_page Watch
/projects/a/wiki/Guide/protect?protected=1 Lock
/projects/a/wiki/Guide/rename Rename
/projects/a/wiki/Guide/history History
/projects/a/wiki/Guide/3/diff diff
/projects/a/wiki/Guide/3/annotate Annotate
/projects/a/wiki/Guide/edit?section=2 Edit this section
/projects/a/activity?from=2026-12-03 Previous
/issues/7/copy Copy
/doku.php?id=start&do=logout&sectok=ab Log Out
/doku.php?id=start&do=revisions Old revisions
/doku.php?id=start&do=subscribe Manage Subscriptions
/doku.php?id=start&do[delete]=1 x
/doku.php?id=start&rev=1700000000 x
/logout.action Log Out
/pages/removepage.action?pageId=1 Remove
/pages/removepage.action?pageId=2
/pages/trashpage.action?pageId=1
/pages/editpage.action?pageId=1 Edit
/pages/copypage.action?idOfPageToCopy=1 Copy
/pages/createpage.action?spaceKey=A&title=New New
/pages/viewpreviousversions.action?pageId=1 Page History
/pages/diffpagesbyversion.action?pageId=1&selectedPageVersions=2 View changes
/pages/revertpagebacktoversion.action?pageId=1&version=2 Restore this version
/pages/removeattachment.action?pageId=1&fileName=a.pdf a.pdf
/users/addpagenotification.action?pageId=1 Watch
/spaces/addspacetofavourites.action?key=A
/users/sign_out
/posts/7/publish Publish
/posts/7/archive Archive
/posts/7/duplicate Duplicate
/posts/7/favorite Favorite
/posts/7/toggle_done Done
/posts/7/mark_as_spam Spam
/posts/my-first-post/like Like
/posts/my-first-post/delete-this-post
/orders/7/cancel_order Cancel order
/invitations/7/resend Resend
/notifications/mark_all_as_read
/admin/users/7/impersonate Impersonate
/account/delete_my_account Goodbye
/sessions/sign_out_all_devices
/account/logout-all-sessions Everywhere
/files/7/delete/report.pdf report.pdf
/files/remove_attachment/7/report.pdf report.pdf
/login/logout.php?sesskey=ab Log out
/course/view.php?id=2&sesskey=ab&edit=on Turn editing on
/course/view.php?id=2&edit=on Turn editing on
/enrol/self/unenrolself.php?enrolid=3 Unenrol me from this course
/mod/forum/subscribe.php?id=3 Subscribe to this forum
/mod/forum/markposts.php?f=3&mark=read Mark all read
/mod/forum/post.php?delete=3 Delete
/mod/forum/post.php?reply=3 Reply
/mod/quiz/startattempt.php?cmid=3 Attempt quiz
/calendar/view.php?view=month&time=1800000000 February
/wp-login.php?action=logout&_wpnonce=ab Log Out
/wp-admin/post.php?post=1&action=trash Trash
/hello/?replytocom=3 Reply
/shop/?add-to-cart=7 Add to basket
/cart/?remove_item=ab ×
/ag.cgi?page=Logout ログアウト
/ag.cgi?page=AGLogout
/ag.cgi?page=ScheduleDelete&sEID=7 予定
/ag.cgi?page=BulletinFollowDelete&bid=7
/ag.cgi?page=ScheduleUserMonth&Date=da.2027.2.1 翌月
/grn.cgi/bulletin/command_delete?aid=7
/dneo.cgi?cmd=logout
/index.php?plugin=edit&page=Top 編集
/index.php?cmd=freeze&page=Top 凍結
/index.php?plugin=attach&pcmd=delete&file=a.pdf a.pdf
/bbs/sakujo.cgi?no=7 削除
/bbs/x.cgi?no=8 [削除]
/bbs/x.cgi?no=9 この記事を削除する
/flow/x.cgi?no=7 承認する
/flow/x.cgi?no=8 却下
/mail/x.cgi?no=7 既読にする
/mail/x.cgi?no=8 ゴミ箱へ移動
/mail/x.cgi?no=9 Move to trash
/flow/x.cgi?no=9 Approve
/flow/x.cgi?no=10 Mark as read
/member/taikai 退会手続き
/exit ログアウト（山田）
/j_spring_security_logout
/saml/slo
/oauth2/sign_out
/ucp.php?mode=logout&sid=ab Logout [ ann ]
/?logout
/docs/remove.html Remove from favourites
/docs/delete.html Permanently delete the page
"""

PAGES = """
/docs/delete-a-project Delete a project
/docs/delete_a_user Delete a user
/docs/deleting-users Deleting users
/docs/how-to-log-out How to log out
/docs/remove-members.html Remove members
/docs/single-logout.html Single logout
/docs/unsubscribe-links.html Adding unsubscribe links
/docs/reset-password Reset password
/docs/reset-password.html Reset your password
/docs/cancel-my-plan.html How to cancel my plan
/docs/leave.html Leave
/handbook/leave/ Leave
/handbook/annual-leave Annual leave
/docs/archive/ Archive
/docs/copy Copy
/docs/print.html print
/wiki/Special:FilePath/Policy.pdf Policy
/docs/editor Editor
/docs/editions Editions
/docs/differences Differences
/docs/versions Versions
/docs/history History
/docs/new-features New features
/docs/upload.html Upload
/docs/git-revert Revert
/docs/commands/del/ DEL
/docs/delete.html Deleting rows
/docs/sakujo.html ユーザーの削除
/docs/account.html アカウントを削除する
/docs/logout-help.html ログアウトの方法
/docs/flow.html 承認する
/manual/7 ファイルを削除する方法
/manual/8 承認ルートの設定
/manual/9 Approve an expense report
/wiki/Deletion_policy Deletion policy
/wiki/Help:Deleting_a_page Help:Deleting a page
/wiki/Leave Leave
/wiki/Copy Copy
/wiki/Marina_del_Rey Marina del Rey
/es/guia-del-usuario Guía del usuario
/sre/slo SLO
/kb/address.php?id=7 Addresses
/pages/viewpage.action?pageId=8 Leave
/spaces/A/pages/7/Archive Archive
/wiki/How_to_delete_files Files
/index.php?title=Delete_a_page Delete a page
/index.php?title=Help:Logging_out Logging out
/doku.php?id=manual:delete_user How to delete a user
/doku.php?id=manual:start Manual
/hc/en-us/articles/360001-Delete-your-account Delete your account
/hc/articles/360002/delete-a-saved-view Delete a saved view
/display/ENG/Remove+a+node Remove a node
/pages/viewpage.action?pageId=7 Offboarding
/mod/page/view.php?id=7 Week 1
/mod/book/view.php?id=7&chapterid=2 Chapter 2
/ag.cgi?page=BulletinView&bid=7 社内規程
/index.php?cmd=read&page=Top トップ
/kb/article.php?id=7 Cancel an order
/kb/news.php?id=7 News
/2020/01/hello/ Hello
/?p=7 Hello
/files/delete-a-user.pdf Delete a user
"""


def links_in(text):
    return [line.partition(" ")[::2] for line in text.strip().splitlines()]
